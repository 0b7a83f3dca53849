# Only one file knows these paths, so that checkouts share the compiler cache for the rest.
set_source_files_properties(support/project_paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "CROFT_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";CROFT_BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"")

# It needs only the library, so that it can be built in many ways.
add_executable(croft_digests digests/digests.cpp nodes/laws.cpp support/project_paths.cpp)
target_include_directories(croft_digests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(croft_digests PRIVATE croft croft_options)
add_test(NAME Digests.HoldOnEveryInstructionSet COMMAND croft_digests)
if(NOT CROFT_BUILD_PROGRAM)
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/tests/digests/")
croft_batch(test_sources)
add_executable(croft_tests ${test_sources})
target_include_directories(croft_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# Tests are glue around an optimised library: not optimising them halves the time to build.
target_compile_options(croft_tests PRIVATE -O0)
target_link_libraries(croft_tests PRIVATE
  croft_server croft_options GTest::gtest_main GTest::gmock nlohmann_json::nlohmann_json TIFF::TIFF PkgConfig::spng
  tinyexr::tinyexr)
add_dependencies(croft_tests croft_cli croft_shared croft_fly)

# For `./dev fuzz booleans`.
add_executable(croft_boolean_cases EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tools/fuzz/boolean_cases.cpp
  support/random_booleans.cpp)
target_include_directories(croft_boolean_cases PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(croft_boolean_cases PRIVATE croft croft_options)

if(CROFT_FUZZERS)
  file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/*target.cpp fuzz/*targets.cpp)
  add_executable(croft_fuzzer EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tools/fuzz/fuzzer.cpp ${fuzz_targets}
    support/project_paths.cpp)
  target_include_directories(croft_fuzzer PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(croft_fuzzer PRIVATE croft_server croft_options nlohmann_json::nlohmann_json -fsanitize=fuzzer)
endif()

gtest_discover_tests(croft_tests DISCOVERY_MODE PRE_TEST)

# In real Chromium, which draws in software and so wants two cores to itself.
file(GLOB browser_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/editor/tests/*.test.mjs)
foreach(file ${browser_tests})
  cmake_path(GET file STEM name)
  add_test(NAME editor.${name} COMMAND ${CROFT_NODE} --test ${file})
  set_tests_properties(editor.${name} PROPERTIES ENVIRONMENT CROFT=$<TARGET_FILE:croft_cli> PROCESSORS 2)
endforeach()

# Exports as other programs read them, a real Slurm, and a long crowd of editors. Those that are `slow` run under
# `./dev test --all`.
file(GLOB node_tests CONFIGURE_DEPENDS readback/*.test.mjs */*.slow.mjs ${PROJECT_SOURCE_DIR}/editor/tests/*.slow.mjs)
foreach(file ${node_tests})
  cmake_path(GET file FILENAME name)
  string(REGEX MATCH "[a-z]+\\.mjs$" label ${file})
  add_test(NAME node.${name} COMMAND ${CROFT_NODE} --test ${file})
  set_tests_properties(node.${name} PROPERTIES ENVIRONMENT CROFT=$<TARGET_FILE:croft_cli> LABELS ${label})
endforeach()
