# For find_package(Croft).
#
#   Croft::croft    the shared library, with the C API
#   Croft::static   the static library, with the C++ headers too. Ask for the component `static`, which needs the
#                   development packages of the libraries that Croft uses.
#   Croft::plugin   for a plug-in, which is a MODULE library
include(${CMAKE_CURRENT_LIST_DIR}/CroftShared.cmake)
if(static IN_LIST Croft_FIND_COMPONENTS)
  include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/CroftStatic.cmake)
endif()
if(TARGET Croft::plugin)
  return()
endif()
add_library(Croft::plugin INTERFACE IMPORTED)
set_target_properties(Croft::plugin PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/../../../include"
  INTERFACE_COMPILE_FEATURES cxx_std_20
  # A fused multiply-add rounds once where other machines round twice.
  INTERFACE_COMPILE_OPTIONS "-ffp-contract=off;-fno-math-errno")
