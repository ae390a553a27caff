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

# chartplan_sources(TARGET FOLDER) adds every C++ source under FOLDER. In a unity build each folder is one unit, so a new
# file cannot make the names of two others clash.
function(chartplan_sources target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH parent)
    string(MAKE_C_IDENTIFIER ${parent} unit)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/${source})
    set_source_files_properties(${PROJECT_SOURCE_DIR}/${source} PROPERTIES UNITY_GROUP ${unit})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# chartplan_part(NAME [ON part...] [USES library...]) builds core/NAME as the target core_NAME.
function(chartplan_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ON;USES")
  chartplan_view(core/${name} view)
  list(TRANSFORM arg_ON PREPEND core_)
  add_library(core_${name} STATIC)
  chartplan_sources(core_${name} ${PROJECT_SOURCE_DIR}/core/${name})
  target_include_directories(core_${name} PUBLIC ${view})
  target_link_libraries(core_${name} PUBLIC ${arg_ON} PRIVATE ${arg_USES})
  set_property(GLOBAL APPEND PROPERTY CHARTPLAN_CORE_OBJECTS $<TARGET_OBJECTS:core_${name}>)
endfunction()
