add_executable(croft_fly fly.c)
target_link_libraries(croft_fly PRIVATE croft_c)
target_compile_options(croft_fly PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${CROFT_WARNINGS_AS_ERRORS}>:-Werror>)
set_target_properties(croft_fly PROPERTIES C_STANDARD 99 LINKER_LANGUAGE CXX)
