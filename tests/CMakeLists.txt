find_package(GTest REQUIRED)

# The time goes into compiling the tests and into running the library, so the tests themselves are never optimized.
add_compile_options(-O0)
if(CHARTPLAN_FUZZ)
  add_compile_options(-fno-sanitize=fuzzer-no-link) # only the library's coverage guides a fuzzer
endif()

add_library(test_support STATIC)
chartplan_sources(test_support ${CMAKE_CURRENT_SOURCE_DIR}/support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC GTest::gtest GTest::gmock GTest::gtest_main core_base)

# One program for each part, from the folder of the same name. Tests run in the project's root.
foreach(part base value yaml template functions chart render manifest release plan remote)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.cpp)
  if(sources)
    add_executable(${part}_test)
    chartplan_sources(${part}_test ${CMAKE_CURRENT_SOURCE_DIR}/${part})
    target_link_libraries(${part}_test PRIVATE test_support core_${part} deps::crypto)
    add_test(NAME ${part} COMMAND ${part}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endforeach()

file(GLOB sources CONFIGURE_DEPENDS capi/*.c)
add_executable(capi_test ${sources})
target_compile_definitions(capi_test PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(capi_test PRIVATE chartplan::shared Threads::Threads)
add_test(NAME capi COMMAND capi_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

if(CHARTPLAN_FUZZ)
  add_subdirectory(fuzz)
endif()
