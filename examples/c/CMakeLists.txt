cmake_minimum_required(VERSION 3.16)
project(chartplan_example LANGUAGES C)

find_package(chartplan 0.1 REQUIRED)

add_executable(plan plan.c)
target_link_libraries(plan PRIVATE chartplan::shared)

add_executable(plan_static plan.c)
target_link_libraries(plan_static PRIVATE chartplan::static)
