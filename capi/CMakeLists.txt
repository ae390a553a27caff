chartplan_view(capi view)
add_library(capi OBJECT)
chartplan_sources(capi ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(capi PUBLIC ${view})
target_compile_definitions(capi PRIVATE CHARTPLAN_VERSION="${PROJECT_VERSION}")
target_compile_options(capi PRIVATE -g) # abidiff reads the types from it
target_link_libraries(capi PUBLIC core_apply core_explain core_helmfile core_report PRIVATE deps::json)

# Clients see the one header, as they do once it is installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/chartplan.h ${PROJECT_BINARY_DIR}/include/chartplan.h SYMBOLIC)

# For our own programs, which also use what stands behind the C ABI.
get_property(core_objects GLOBAL PROPERTY CHARTPLAN_CORE_OBJECTS)
add_library(chartplan_internal STATIC $<TARGET_OBJECTS:capi> ${core_objects})
set_target_properties(chartplan_internal PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(chartplan_internal INTERFACE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(chartplan_internal INTERFACE ${CHARTPLAN_LIBRARY_ARCHIVES} pthread ${CMAKE_DL_LIBS})

set(hosted_object ${CMAKE_CURRENT_BINARY_DIR}/chartplan.o)
chartplan_hosted_object(chartplan_hosted ${hosted_object} chartplan_internal)
foreach(kind shared static)
  string(TOUPPER ${kind} type)
  add_library(chartplan_${kind} ${type} ${hosted_object})
  add_dependencies(chartplan_${kind} chartplan_hosted)
  add_library(chartplan::${kind} ALIAS chartplan_${kind})
  set_target_properties(chartplan_${kind} PROPERTIES OUTPUT_NAME chartplan EXPORT_NAME ${kind} LINKER_LANGUAGE CXX)
  target_include_directories(chartplan_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
endforeach()

# The SONAME changes only if the ABI breaks, which scripts/test/40-abi.sh is there to prevent.
set(version_script ${CMAKE_CURRENT_SOURCE_DIR}/chartplan.map)
set_target_properties(chartplan_shared PROPERTIES SOVERSION 1 VERSION 1.0.0 LINK_DEPENDS ${version_script})
target_link_options(chartplan_shared PRIVATE LINKER:--version-script=${version_script} LINKER:--gc-sections)
target_link_options(chartplan_shared PRIVATE LINKER:-z,nodelete) # unloading it would strand its arenas
target_link_libraries(chartplan_shared PRIVATE ${CHARTPLAN_LIBRARY_TARGETS} Threads::Threads ${CMAKE_DL_LIBS})

# A C program's linker has to be told about the C++ runtime.
set(CHARTPLAN_STATIC_NEEDS ${CHARTPLAN_LIBRARY_NAMES} stdc++ m pthread ${CMAKE_DL_LIBS})
set(CHARTPLAN_STATIC_NEEDS ${CHARTPLAN_STATIC_NEEDS} PARENT_SCOPE)
target_link_libraries(chartplan_static INTERFACE
  "$<BUILD_INTERFACE:${CHARTPLAN_LIBRARY_ARCHIVES};stdc++;m;pthread;${CMAKE_DL_LIBS}>"
  "$<INSTALL_INTERFACE:${CHARTPLAN_STATIC_NEEDS}>")
