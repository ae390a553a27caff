add_executable(phases phases.cpp)
target_link_libraries(phases PRIVATE core_planner)
