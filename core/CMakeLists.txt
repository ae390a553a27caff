chartplan_part(base USES deps::crypto deps::re2 deps::utf8proc deps::zlib Threads::Threads)
chartplan_part(value ON base)
chartplan_part(yaml ON value USES deps::yaml)
chartplan_part(template ON value)
chartplan_part(functions ON template yaml USES deps::crypt deps::crypto deps::toml deps::utf8proc deps::zlib)
chartplan_part(chart ON yaml USES deps::zlib)
chartplan_part(render ON chart functions)
chartplan_part(manifest ON yaml)
chartplan_part(release ON chart manifest)
chartplan_part(plan ON render release)
chartplan_part(remote ON render release USES deps::curl deps::json deps::yaml deps::yaml_cpp ${CMAKE_DL_LIBS})

# Once a Ref's own test for null is inlined, GCC warns about the reference count on a path that no Value takes.
target_compile_options(core_value PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>)
