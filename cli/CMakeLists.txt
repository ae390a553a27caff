chartplan_view(cli view)
add_executable(chartplan_cli)
chartplan_sources(chartplan_cli ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(chartplan_cli PROPERTIES OUTPUT_NAME chartplan)
target_include_directories(chartplan_cli PRIVATE ${view} ${CHARTPLAN_crypto_INCLUDE} ${CHARTPLAN_re2_INCLUDE}
  ${CHARTPLAN_utf8proc_INCLUDE})
target_link_libraries(chartplan_cli PRIVATE chartplan_internal deps::json)

# Start-up is most of a small plan's time, so nothing but the C library is loaded, and nothing is relocated.
if(NOT CHARTPLAN_SANITIZE)
  target_link_options(chartplan_cli PRIVATE -static-libstdc++ -static-libgcc -no-pie LINKER:--gc-sections)
  target_sources(chartplan_cli PRIVATE $<TARGET_OBJECTS:core_standalone>)
endif()
