file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS croft/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/croft/(server|cli)/")

# A node is registered by existing.
file(GLOB node_sources CONFIGURE_DEPENDS croft/nodes/*/*.cpp)
foreach(source ${node_sources})
  cmake_path(GET source STEM node)
  string(APPEND node_declarations "namespace nodes::${node} { extern const NodeType kType; }\n")
  string(APPEND node_addresses "&nodes::${node}::kType, ")
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/cmake/node_registry.cpp.in node_registry.cpp @ONLY)

# Writes NAME.cpp from cmake/NAME.cpp.in, with the name and the text of each file that matches.
function(croft_embed name pattern)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file ${files})
    cmake_path(GET file STEM stem)
    file(READ ${file} text)
    string(APPEND entries "{\"${stem}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/${name}.cpp.in ${name}.cpp @ONLY)
endfunction()
croft_embed(preset_texts presets/*.toml)
croft_embed(starter_texts lua/*.lua)
croft_embed(engine_texts engines/*/*)

file(GLOB_RECURSE all_code CONFIGURE_DEPENDS croft/*.cpp croft/*.hpp)
add_custom_command(OUTPUT version.cpp DEPENDS ${all_code}
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=version.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/write_version.cmake)

# Only this file reads oneTBB's headers, so it is in no batch.
set_source_files_properties(croft/core/parallel.cpp PROPERTIES COMPILE_DEFINITIONS CROFT_THREADS)
croft_batch(library_sources)
croft_instrument(library_sources)
add_library(croft STATIC ${library_sources} version.cpp node_registry.cpp preset_texts.cpp starter_texts.cpp
  engine_texts.cpp)
# A game's module is a shared library, and so is croft_shared.
set_target_properties(croft PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(croft PRIVATE -fno-semantic-interposition -fvisibility-inlines-hidden)
target_include_directories(croft PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR};${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include>")
target_compile_features(croft PUBLIC cxx_std_20)
# The headers' inline functions may be linked in place of the library's own.
target_compile_options(croft INTERFACE $<INSTALL_INTERFACE:-fno-fast-math>
  $<BUILD_INTERFACE:$<$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>:-fno-fast-math>> $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)
set(libraries hwy::hwy TBB::tbb TIFF::TIFF tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
  PkgConfig::lua PkgConfig::polyclipping pugixml::pugixml PkgConfig::spng PkgConfig::stb PkgConfig::tinygltf
  PkgConfig::xxhash PkgConfig::zstd croft::meshoptimizer tinyexr::tinyexr ZLIB::ZLIB croft::recast)
target_link_libraries(croft PUBLIC fmt::fmt PRIVATE $<BUILD_INTERFACE:croft_options> ${libraries})
add_library(Croft::static ALIAS croft)

# The C API, and nothing else.
add_library(croft_shared SHARED $<TARGET_OBJECTS:croft>)
set_target_properties(croft_shared PROPERTIES OUTPUT_NAME croft VERSION ${PROJECT_VERSION} SOVERSION 0
  LINKER_LANGUAGE CXX)
target_include_directories(croft_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(croft_shared PRIVATE fmt::fmt ${libraries})
if(LINUX)
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: croft_*; local: *; };\n")
  target_link_options(croft_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()
add_library(Croft::croft ALIAS croft_shared)

if(NOT CROFT_BUILD_PROGRAM)
  return()
endif()

set(editor ${PROJECT_SOURCE_DIR}/editor)
if(NOT EXISTS ${editor}/node_modules)
  message(FATAL_ERROR "The editor's packages are missing. Run ./dev build, or `npm ci` in ${editor}.")
endif()
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${editor}/src/*)
add_custom_command(OUTPUT page_files.cpp
  DEPENDS ${page_sources} ${editor}/bundle.mjs ${editor}/index.html ${editor}/builds.html
          ${editor}/icon.svg ${editor}/package-lock.json
  COMMAND ${CROFT_NODE} ${editor}/bundle.mjs ${PROJECT_BINARY_DIR}/editor page_files.cpp)
set_source_files_properties(page_files.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB_RECURSE server_sources CONFIGURE_DEPENDS croft/server/*.cpp)
# Only this file reads cpp-httplib's header, which is slow to compile.
set_source_files_properties(croft/server/http.cpp PROPERTIES COMPILE_DEFINITIONS CROFT_HTTP)
if(httplib_VERSION VERSION_LESS 0.15)
  set_property(SOURCE croft/server/http.cpp APPEND PROPERTY COMPILE_DEFINITIONS CROFT_BOUND_HEADS)
endif()
croft_batch(server_sources)
croft_instrument(server_sources)
add_library(croft_server STATIC ${server_sources} page_files.cpp)
target_link_libraries(croft_server PUBLIC croft PRIVATE croft_options nlohmann_json::nlohmann_json PkgConfig::httplib)

file(GLOB cli_sources CONFIGURE_DEPENDS croft/cli/*.cpp)
croft_batch(cli_sources)
add_executable(croft_cli ${cli_sources})
# Plug-ins call the library in it.
set_target_properties(croft_cli PROPERTIES OUTPUT_NAME croft ENABLE_EXPORTS ON)
target_link_libraries(croft_cli PRIVATE croft_server croft_options CLI11::CLI11 nlohmann_json::nlohmann_json)
