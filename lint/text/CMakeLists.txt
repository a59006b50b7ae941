benchlint_layer(text USES system PUBLIC header_libraries PRIVATE Iconv::Iconv PkgConfig::utf8proc PkgConfig::re2
                                                                 simdjson::simdjson)
# Highway includes this file once for each instruction set.
set_source_files_properties(scan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
