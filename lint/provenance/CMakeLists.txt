benchlint_layer(provenance USES engine PRIVATE PkgConfig::gumbo PkgConfig::utf8proc simdjson::simdjson PkgConfig::nettle)
