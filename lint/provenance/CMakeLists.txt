benchlint_layer(provenance USES engine PRIVATE PkgConfig::gumbo PkgConfig::utf8proc simdjson::simdjson sha256_library)
