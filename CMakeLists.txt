cmake_minimum_required(VERSION 3.25)
project(chartplan VERSION 0.1.0 DESCRIPTION "Tells what a Helm release will change" LANGUAGES C CXX)

option(CHARTPLAN_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CHARTPLAN_FUZZ "Build the fuzzers too, which need Clang" OFF)
set(CHARTPLAN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Hosted.cmake)
include(cmake/Libraries.cmake)
include(cmake/Parts.cmake)

add_subdirectory(core)
add_subdirectory(capi)
add_subdirectory(cli)

include(cmake/Install.cmake)

if(SKBUILD)
  add_subdirectory(bindings/python)
endif()

if(CHARTPLAN_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
