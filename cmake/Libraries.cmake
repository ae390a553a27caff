# Third-party libraries, each as a target named deps::NAME.
find_package(Threads REQUIRED)

# chartplan_library(NAME HEADER header [LIBRARY name]). With no LIBRARY, only the headers are used.
#
# Each LIBRARY is listed three ways: as a target, for our shared library; by name, for those who link our static one;
# and as an archive, for the command, since loading shared libraries takes longer than planning a small chart.
function(chartplan_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;LIBRARY" "")
  add_library(deps::${name} INTERFACE IMPORTED GLOBAL)
  find_path(CHARTPLAN_${name}_INCLUDE ${arg_HEADER} REQUIRED)
  target_include_directories(deps::${name} INTERFACE ${CHARTPLAN_${name}_INCLUDE})
  if(arg_LIBRARY)
    find_library(CHARTPLAN_${name}_LIBRARY ${arg_LIBRARY} REQUIRED)
    target_link_libraries(deps::${name} INTERFACE ${CHARTPLAN_${name}_LIBRARY})
    find_library(CHARTPLAN_${name}_ARCHIVE NAMES lib${arg_LIBRARY}.a ${arg_LIBRARY} REQUIRED)
    set(CHARTPLAN_LIBRARY_TARGETS ${CHARTPLAN_LIBRARY_TARGETS} deps::${name} PARENT_SCOPE)
    set(CHARTPLAN_LIBRARY_NAMES ${CHARTPLAN_LIBRARY_NAMES} ${arg_LIBRARY} PARENT_SCOPE)
    set(CHARTPLAN_LIBRARY_ARCHIVES ${CHARTPLAN_LIBRARY_ARCHIVES} ${CHARTPLAN_${name}_ARCHIVE} PARENT_SCOPE)
  endif()
endfunction()

chartplan_library(crypt HEADER crypt.h LIBRARY crypt)
chartplan_library(crypto HEADER openssl/evp.h LIBRARY crypto)
chartplan_library(curl HEADER curl/curl.h) # loaded on first use, so that offline work never pays for it
chartplan_library(json HEADER nlohmann/json.hpp)
chartplan_library(re2 HEADER re2/re2.h LIBRARY re2)
chartplan_library(rnp HEADER rnp/rnp.h) # loaded on first use too
chartplan_library(toml HEADER toml++/toml.h)
chartplan_library(utf8proc HEADER utf8proc.h LIBRARY utf8proc)
chartplan_library(yaml HEADER yaml.h LIBRARY yaml)
chartplan_library(yaml_cpp HEADER yaml-cpp/yaml.h LIBRARY yaml-cpp)
chartplan_library(zlib HEADER zlib.h LIBRARY z)

# Hashes and RSA keys use OpenSSL's older interfaces, which need no providers loaded.
target_compile_definitions(deps::crypto INTERFACE OPENSSL_SUPPRESS_DEPRECATED)
