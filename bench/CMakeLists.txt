find_package(benchmark REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
if(bench_sources)
  add_executable(croft_kernels EXCLUDE_FROM_ALL ${bench_sources})
  target_link_libraries(croft_kernels PRIVATE croft croft_options benchmark::benchmark_main)
  target_compile_definitions(croft_kernels PRIVATE CROFT_BENCH_WORLDS="${CMAKE_CURRENT_SOURCE_DIR}/worlds")
endif()
