# The native parts of the wheel: the extension module and the command. pyproject.toml drives this.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

Python_add_library(chartplan_python MODULE WITH_SOABI native.cpp)
set_target_properties(chartplan_python PROPERTIES OUTPUT_NAME _native UNITY_BUILD OFF)
target_compile_options(chartplan_python PRIVATE -O1) # no time is spent here, and it compiles much sooner

# chartplan::static would bring the archives of its libraries, which are not built to go into a shared object.
add_dependencies(chartplan_python chartplan_static)
target_link_libraries(chartplan_python PRIVATE
  pybind11::headers $<TARGET_FILE:chartplan_static> ${CHARTPLAN_LIBRARY_TARGETS} Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(chartplan_python PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_options(chartplan_python PRIVATE LINKER:--exclude-libs=ALL LINKER:--gc-sections)

install(TARGETS chartplan_python DESTINATION chartplan COMPONENT python)
install(TARGETS chartplan_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
