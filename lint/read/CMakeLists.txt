benchlint_layer(read USES text values PRIVATE simdjson::simdjson PkgConfig::gumbo)
