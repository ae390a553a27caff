# Layering. An include path holds links to single folders and never the project's root, so a target can include only
# its own headers and those of the targets that it links.

# chartplan_view(FOLDER VARIABLE) makes an include path in which there is only FOLDER, under its name from the root.
function(chartplan_view folder variable)
  cmake_path(GET folder FILENAME name)
  cmake_path(GET folder PARENT_PATH parent)
  set(view ${PROJECT_BINARY_DIR}/parts/${name})
  file(MAKE_DIRECTORY ${view}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
  set(${variable} ${view} PARENT_SCOPE)
endfunction()

# chartplan_part(NAME [ON part...] [USES library...]) builds core/NAME as the target core_NAME.
function(chartplan_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ON;USES")
  chartplan_view(core/${name} view)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/${name}/*.cpp)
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
  set_property(GLOBAL APPEND PROPERTY CHARTPLAN_CORE_OBJECTS $<TARGET_OBJECTS:core_${name}>)
endfunction()
