set(CROFT_SANITIZERS "" CACHE STRING "What to give -fsanitize, such as address,undefined")
option(CROFT_FUZZERS "Build the libFuzzer targets, which need clang" OFF)

if(CROFT_SANITIZERS)
  add_compile_options(-fsanitize=${CROFT_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(CROFT_SANITIZED)
  add_link_options(-fsanitize=${CROFT_SANITIZERS})
endif()

# Of the sources in the variable LIST_NAME, marks those that a fuzzer should steer by, and those that a sanitizer must
# leave alone.
function(croft_instrument list_name)
  foreach(source ${${list_name}})
    # The evaluator is left out, so that the tests of the same build stay quick.
    if(CROFT_FUZZERS AND source MATCHES "croft[_/](formats|graph|world|server|output_cells|algorithms_curves)")
      set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
    endif()
    # Half of oneTBB's ordering is in its library, where ThreadSanitizer cannot see it. The file tells it instead.
    if(CROFT_SANITIZERS STREQUAL "thread" AND source MATCHES "core/parallel.cpp$")
      set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=thread -DCROFT_TELL_ORDER)
    endif()
  endforeach()
endfunction()
