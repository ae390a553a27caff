chartplan_part(base USES deps::crypto deps::re2 deps::utf8proc deps::zlib Threads::Threads)
chartplan_part(value ON base)
chartplan_part(yaml ON value USES deps::yaml)
chartplan_part(template ON value)
chartplan_part(functions ON template yaml USES deps::crypt deps::crypto deps::toml deps::utf8proc deps::zlib)
chartplan_part(chart ON yaml USES deps::zlib)
chartplan_part(render ON chart functions)
chartplan_part(usage ON render)
chartplan_part(manifest ON yaml)
chartplan_part(release ON chart manifest)
chartplan_part(outcome ON release)
chartplan_part(explore ON render manifest)
chartplan_part(plan ON release)
chartplan_part(report ON plan)
chartplan_part(risk ON plan outcome)
chartplan_part(memory ON render plan)
chartplan_part(installed ON memory)
chartplan_part(compare ON installed risk)
chartplan_part(check ON compare)
chartplan_part(planner ON check explore usage)
chartplan_part(explain ON planner report)
chartplan_part(resolve ON planner)
chartplan_part(remote ON render release USES deps::curl deps::json deps::rnp deps::yaml deps::yaml_cpp ${CMAKE_DL_LIBS})
chartplan_part(apply ON resolve remote)
chartplan_part(set ON apply report)
chartplan_part(helmfile ON set)

# Not a part of the library: what only a program that owns its process may do.
add_library(core_standalone OBJECT standalone/main_thread.cpp standalone/operator_new.cpp)
target_link_libraries(core_standalone PRIVATE core_base)

# Nor is this: what the library does instead, inside a host. cmake/Hosted.cmake links it.
add_library(core_hosted OBJECT hosted/counted_new.cpp)
target_link_libraries(core_hosted PRIVATE core_base)

# The compiler builds the table of built-in types.
target_compile_options(core_manifest PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fconstexpr-steps=33554432>)

# Once a Ref's own test for null is inlined, GCC warns about the reference count on a path that no Value takes.
target_compile_options(core_value PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>)
