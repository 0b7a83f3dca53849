include(CMakePackageConfigHelpers)

# A tarball keeps the libraries that Croft uses in lib/croft. The older kind of path also serves their own needs.
set_target_properties(croft_cli PROPERTIES INSTALL_RPATH $ORIGIN/../lib/croft)
set_target_properties(croft_shared PROPERTIES INSTALL_RPATH $ORIGIN/croft EXPORT_NAME croft)
set_target_properties(croft PROPERTIES EXPORT_NAME static)
# Otherwise CMake leaves room for that path with empty entries, each of which loads libraries from the current folder.
set_target_properties(croft_cli croft_shared PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
if(LINUX)
  target_link_options(croft_cli PRIVATE LINKER:--disable-new-dtags)
  target_link_options(croft_shared PRIVATE LINKER:--disable-new-dtags)
endif()

install(TARGETS croft_cli DESTINATION bin)
install(TARGETS croft_shared EXPORT CroftShared DESTINATION lib INCLUDES DESTINATION include)
install(TARGETS croft EXPORT CroftStatic DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY include/croft ${PROJECT_BINARY_DIR}/include/croft src/croft DESTINATION include
  FILES_MATCHING PATTERN *.h PATTERN *.hpp REGEX "/src/croft/(server|cli|capi)$" EXCLUDE)

install(EXPORT CroftShared NAMESPACE Croft:: DESTINATION lib/cmake/Croft)
install(EXPORT CroftStatic NAMESPACE Croft:: DESTINATION lib/cmake/Croft)
write_basic_package_version_file(CroftConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/CroftConfig.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/CroftConfigVersion.cmake
  DESTINATION lib/cmake/Croft)
configure_file(cmake/croft.pc.in croft.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/croft.pc DESTINATION lib/pkgconfig)

install(FILES lua/croft.lua DESTINATION share/croft)
install(DIRECTORY presets examples DESTINATION share/croft REGEX "/examples/[^/]*/(\\.croft|out|build)$" EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/croft)
install(FILES README.md LICENSE DESTINATION share/doc/croft)
# What the manual links to, where it is in a checkout.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
foreach(link examples=../../croft/examples presets=../../croft/presets lua=../../croft include=../../../include)
  string(REGEX MATCH "^(.*)=(.*)" parts ${link})
  file(CREATE_LINK ${CMAKE_MATCH_2} ${PROJECT_BINARY_DIR}/links/${CMAKE_MATCH_1} SYMBOLIC)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/links/ DESTINATION share/doc/croft)

foreach(place bash/bash-completion/completions/croft zsh/zsh/vendor-completions/_croft
              fish/fish/vendor_completions.d/croft.fish)
  string(REGEX MATCH "^([a-z]+)/(.*)/(.*)" parts ${place})
  set(script ${PROJECT_BINARY_DIR}/${CMAKE_MATCH_3}.completions)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:croft_cli>\" completions ${CMAKE_MATCH_1}
    OUTPUT_FILE \"${script}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${script} DESTINATION share/${CMAKE_MATCH_2} RENAME ${CMAKE_MATCH_3})
endforeach()
