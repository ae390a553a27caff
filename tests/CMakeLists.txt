find_package(GTest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC GTest::gtest GTest::gmock GTest::gtest_main core_base)

# One program for each part, from the folder of the same name. Tests run in the project's root.
foreach(part base value yaml template functions chart render manifest release plan remote)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.cpp)
  if(sources)
    add_executable(${part}_test ${sources})
    target_link_libraries(${part}_test PRIVATE test_support core_${part} deps::crypto)
    add_test(NAME ${part} COMMAND ${part}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endforeach()

file(GLOB sources CONFIGURE_DEPENDS capi/*.c)
add_executable(capi_test ${sources})
target_compile_definitions(capi_test PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(capi_test PRIVATE chartplan::shared Threads::Threads)
add_test(NAME capi COMMAND capi_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
