# The library as a host gets it, shared or static, is linked ahead into one object. That gives it two things that no
# host has to ask its own linker for:
#
# - Its calls of `new` and `delete`, and none of the host's, go through core/hosted, which counts them.
# - It has no global name but those of chartplan.h. So it keeps its own copy of each template that the host uses too.

# The linker's tools must see machine code, and objcopy cannot make one of GCC's "unique" names local.
add_compile_options(-fno-lto $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)

# core/hosted counts a block by the size that `delete` is told.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fsized-deallocation>)

# Only GNU ld has all that this needs. Any linker can link the result.
find_program(CHARTPLAN_GNU_LD NAMES ${CMAKE_LINKER}.bfd ld.bfd REQUIRED)

# chartplan_hosted_object(TARGET FILE ARCHIVE) adds TARGET, which makes the object FILE from the static library ARCHIVE.
# Groups and common symbols (-d) get their places now, since they could not be made local otherwise.
function(chartplan_hosted_object target file archive)
  add_custom_command(OUTPUT ${file}
    COMMAND ${CHARTPLAN_GNU_LD} --relocatable --force-group-allocation -d
      --wrap=_Znwm --wrap=_ZnwmRKSt9nothrow_t --wrap=_ZdlPvm
      $<TARGET_OBJECTS:core_hosted> --whole-archive $<TARGET_FILE:${archive}> -o ${file}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=chartplan_* ${file}
    DEPENDS ${archive} core_hosted $<TARGET_OBJECTS:core_hosted>
    COMMENT "Linking the library into one object"
    VERBATIM)
  add_custom_target(${target} DEPENDS ${file})
endfunction()
