# chartplan_part(NAME [ON part...] [USES library...]) builds core/NAME as the target core_NAME.
#
# A part's include path holds a link to its own folder and nothing else, so it can include only the parts that it is ON.
function(chartplan_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ON;USES")
  set(folder ${PROJECT_SOURCE_DIR}/core/${name})
  set(view ${PROJECT_BINARY_DIR}/parts/${name})
  file(MAKE_DIRECTORY ${view}/core)
  file(CREATE_LINK ${folder} ${view}/core/${name} SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(TRANSFORM arg_ON PREPEND core_)
  if(NOT sources)
    add_library(core_${name} INTERFACE)
    target_include_directories(core_${name} INTERFACE ${view})
    target_link_libraries(core_${name} INTERFACE ${arg_ON})
    return()
  endif()
  add_library(core_${name} STATIC ${sources})
  target_include_directories(core_${name} PUBLIC ${view})
  target_link_libraries(core_${name} PUBLIC ${arg_ON} PRIVATE ${arg_USES})
endfunction()
