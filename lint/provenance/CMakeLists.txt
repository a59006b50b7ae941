benchlint_layer(provenance USES engine PRIVATE PkgConfig::utf8proc)
