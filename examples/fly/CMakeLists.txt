cmake_minimum_required(VERSION 3.25)
project(Fly LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Croft REQUIRED)
endif()

add_executable(croft_fly fly.c)
target_link_libraries(croft_fly PRIVATE Croft::croft)
target_compile_options(croft_fly PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${CROFT_WARNINGS_AS_ERRORS}>:-Werror>)
set_target_properties(croft_fly PROPERTIES C_STANDARD 99)
