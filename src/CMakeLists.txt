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

add_library(croft STATIC ${library_sources} node_registry.cpp preset_texts.cpp)
target_include_directories(croft PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(croft
  PUBLIC fmt::fmt
  PRIVATE croft_options hwy::hwy TBB::tbb TIFF::TIFF tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json
          PkgConfig::polyclipping PkgConfig::spng PkgConfig::stb PkgConfig::tinygltf PkgConfig::xxhash
          tinyexr::tinyexr ZLIB::ZLIB)

file(GLOB cli_sources CONFIGURE_DEPENDS croft/cli/*.cpp)
add_executable(croft_cli ${cli_sources})
set_target_properties(croft_cli PROPERTIES OUTPUT_NAME croft)
target_compile_definitions(croft_cli PRIVATE CROFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(croft_cli PRIVATE croft croft_options CLI11::CLI11 nlohmann_json::nlohmann_json)
