file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS croft/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/croft/cli/")

add_library(croft STATIC ${library_sources})
target_include_directories(croft PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(croft
  PUBLIC fmt::fmt
  PRIVATE croft_options hwy::hwy TBB::tbb TIFF::TIFF tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json
          PkgConfig::spng PkgConfig::stb PkgConfig::tinygltf PkgConfig::xxhash)
