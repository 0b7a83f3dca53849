file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS croft/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/croft/cli/")

# A node is registered by existing.
file(GLOB node_sources CONFIGURE_DEPENDS croft/nodes/*/*.cpp)
foreach(source ${node_sources})
  cmake_path(GET source STEM node)
  string(APPEND node_declarations "namespace nodes::${node} { extern const NodeType kType; }\n")
  string(APPEND node_addresses "&nodes::${node}::kType, ")
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/cmake/node_registry.cpp.in node_registry.cpp @ONLY)

# So is a preset.
file(GLOB preset_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
foreach(preset_file ${preset_files})
  cmake_path(GET preset_file STEM preset)
  file(READ ${preset_file} preset_text)
  string(APPEND preset_entries "{\"${preset}\", R\"preset(${preset_text})preset\"},\n")
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/cmake/preset_texts.cpp.in preset_texts.cpp @ONLY)

file(GLOB_RECURSE all_code CONFIGURE_DEPENDS croft/*.cpp croft/*.hpp)
add_custom_command(OUTPUT version.cpp DEPENDS ${all_code}
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=version.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/write_version.cmake)

croft_batch(library_sources)
add_library(croft STATIC ${library_sources} version.cpp node_registry.cpp preset_texts.cpp)
target_include_directories(croft PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(croft
  PUBLIC fmt::fmt
  PRIVATE croft_options hwy::hwy TBB::tbb TIFF::TIFF tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json
          PkgConfig::polyclipping PkgConfig::spng PkgConfig::stb PkgConfig::tinygltf PkgConfig::xxhash
          PkgConfig::zstd $<TARGET_FILE:meshoptimizer::meshoptimizer> tinyexr::tinyexr ZLIB::ZLIB)

# For programs that use the C API, and see nothing else of the library.
add_library(croft_c INTERFACE)
target_include_directories(croft_c INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(croft_c INTERFACE $<LINK_ONLY:croft>)

file(GLOB cli_sources CONFIGURE_DEPENDS croft/cli/*.cpp)
croft_batch(cli_sources)
add_executable(croft_cli ${cli_sources})
set_target_properties(croft_cli PROPERTIES OUTPUT_NAME croft)
target_link_libraries(croft_cli PRIVATE croft croft_options CLI11::CLI11 nlohmann_json::nlohmann_json)
