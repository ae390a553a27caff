cmake_minimum_required(VERSION 3.25)
project(chartplan VERSION 0.1.0 LANGUAGES C CXX)

option(CHARTPLAN_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Compiler.cmake)
include(cmake/Libraries.cmake)
include(cmake/Parts.cmake)

add_subdirectory(core)

if(CHARTPLAN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
