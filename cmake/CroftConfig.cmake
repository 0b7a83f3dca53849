# For find_package(Croft). A plug-in is a MODULE library that links Croft::plugin.
if(TARGET Croft::plugin)
  return()
endif()
add_library(Croft::plugin INTERFACE IMPORTED)
set_target_properties(Croft::plugin PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/../../../include"
  INTERFACE_COMPILE_FEATURES cxx_std_20
  # A fused multiply-add rounds once where other machines round twice.
  INTERFACE_COMPILE_OPTIONS "-ffp-contract=off;-fno-math-errno")
