cmake_minimum_required(VERSION 3.25)
project(Shelter LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Croft REQUIRED)
endif()

add_library(shelter MODULE shelter.cpp)
target_link_libraries(shelter PRIVATE Croft::plugin)
