# `cmake --install`. The result can be moved: nothing in it names the prefix.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS chartplan_cli COMPONENT command)

# The Helm plugin, with a link by which it finds the command that it was installed with.
set(plugin_folder ${CMAKE_INSTALL_DATADIR}/chartplan/helm-plugin)
file(RELATIVE_PATH way_to_command ${CMAKE_INSTALL_FULL_DATADIR}/chartplan/helm-plugin ${CMAKE_INSTALL_FULL_BINDIR})
file(CREATE_LINK ${way_to_command}/chartplan ${PROJECT_BINARY_DIR}/link-to-command SYMBOLIC)
install(DIRECTORY helm-plugin/ DESTINATION ${plugin_folder} USE_SOURCE_PERMISSIONS COMPONENT command)
install(FILES ${PROJECT_BINARY_DIR}/link-to-command DESTINATION ${plugin_folder} RENAME chartplan COMPONENT command)

install(TARGETS chartplan_shared chartplan_static EXPORT chartplan
  LIBRARY COMPONENT library NAMELINK_COMPONENT development
  ARCHIVE COMPONENT development
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES capi/chartplan.h TYPE INCLUDE COMPONENT development)
install(FILES docs/plan.schema.json docs/request.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/chartplan
  COMPONENT development)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/chartplan)
write_basic_package_version_file(chartplan-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT chartplan FILE chartplan-config.cmake NAMESPACE chartplan:: DESTINATION ${package_folder}
  COMPONENT development)
install(FILES ${PROJECT_BINARY_DIR}/chartplan-config-version.cmake DESTINATION ${package_folder} COMPONENT development)

# pkg-config's --static only adds libraries, and the linker would still choose the shared one. Hence a second module.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM CHARTPLAN_STATIC_NEEDS PREPEND -l OUTPUT_VARIABLE pc_needs)
list(JOIN pc_needs " " pc_needs)
set(chartplan_libs "-L\${libdir} -lchartplan")
set(chartplan-static_libs "\${libdir}/libchartplan.a ${pc_needs}")
# The third takes the other libraries from their archives too, for a program that ships as one file.
list(TRANSFORM CHARTPLAN_LIBRARY_ARCHIVES REPLACE "^.*/" "-l:" OUTPUT_VARIABLE pc_archives)
list(JOIN pc_archives " " pc_archives)
set(chartplan-standalone_libs "\${libdir}/libchartplan.a ${pc_archives} -l:libstdc++.a -lm -lpthread -ldl")
foreach(pc_name chartplan chartplan-static chartplan-standalone)
  set(pc_libs ${${pc_name}_libs})
  configure_file(cmake/chartplan.pc.in ${pc_name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)
endforeach()
