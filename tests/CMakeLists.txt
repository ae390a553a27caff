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

# A release that can be planned and applied in memory, by which the parts from `explore` up are tested.
add_library(test_fixture STATIC)
chartplan_sources(test_fixture ${CMAKE_CURRENT_SOURCE_DIR}/fixture)
target_link_libraries(test_fixture PUBLIC test_support core_resolve core_report)

# For the tests that talk to a real API server.
add_library(test_cluster STATIC)
chartplan_sources(test_cluster ${CMAKE_CURRENT_SOURCE_DIR}/cluster)
target_link_libraries(test_cluster PUBLIC test_support core_remote)

# One program for a part, from the folder of the same name. Tests run in the project's root.
function(chartplan_part_test part)
  add_executable(${part}_test)
  chartplan_sources(${part}_test ${CMAKE_CURRENT_SOURCE_DIR}/${part})
  target_link_libraries(${part}_test PRIVATE ${ARGN} core_${part} deps::crypto)
  add_test(NAME ${part} COMMAND ${part}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

foreach(part base value yaml template functions chart render manifest release apply helmfile)
  chartplan_part_test(${part} test_support)
endforeach()
foreach(part outcome remote)
  chartplan_part_test(${part} test_cluster)
endforeach()
foreach(part explore plan report risk memory installed compare check planner explain resolve)
  chartplan_part_test(${part} test_fixture)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS capi/*.c)
add_executable(capi_test ${sources})
target_compile_definitions(capi_test PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(capi_test PRIVATE chartplan::shared Threads::Threads)
add_test(NAME capi COMMAND capi_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# tests/e2e measures the memory that these take.
foreach(kind shared static)
  add_executable(${kind}_host host/plan.c)
  target_link_libraries(${kind}_host PRIVATE chartplan::${kind})
endforeach()

if(CHARTPLAN_FUZZ)
  add_subdirectory(fuzz)
endif()
