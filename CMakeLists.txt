cmake_minimum_required(VERSION 3.25)
project(Croft VERSION 0.1.0 LANGUAGES C CXX)

option(CROFT_WARNINGS_AS_ERRORS "Stop the build at any compiler warning" OFF)
option(CROFT_BUILD_PROGRAM "Build the command line and the editor, as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(CROFT_BUILD_TESTS "Build the tests and benchmarks" ${CROFT_BUILD_PROGRAM})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/batches.cmake)
include(cmake/dependencies.cmake)
include(cmake/options.cmake)

add_subdirectory(src)
if(CROFT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples/fly)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
