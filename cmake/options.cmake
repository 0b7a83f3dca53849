# How every file of the project is compiled.
add_library(croft_options INTERFACE)
target_compile_options(croft_options INTERFACE
  # A game that builds Croft as a part of itself may have asked for the opposite.
  $<$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>:-fno-fast-math>
  # A fused multiply-add rounds once where other machines round twice.
  -ffp-contract=off
  # Lets sqrt be one instruction. Neither flag changes a result.
  -fno-math-errno -fno-trapping-math
  -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers
  # Meant for headers, but raised for any file that a batch includes.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
  # g++ 12 reports overlaps that cannot happen inside std::string (its bug 105329).
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  # libstdc++ 12's stable_sort calls a deprecated function, which clang reports as ours.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
  $<$<BOOL:${CROFT_WARNINGS_AS_ERRORS}>:-Werror>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # Kernels use operators on vectors and keep them in structs, which SVE's sizeless types forbid. NEON serves instead.
  target_compile_definitions(croft_options INTERFACE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
  # Highway 1.0 compiles its NEON functions for this, and g++ inlines them only into code that is too.
  target_compile_options(croft_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-march=armv8-a+crypto>)
else()
  # Processors with SSSE3 but not SSE4 use the scalar path, which saves compiling every kernel once more.
  target_compile_definitions(croft_options INTERFACE HWY_DISABLED_TARGETS=HWY_SSSE3)
endif()
