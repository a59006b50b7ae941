benchlint_layer(provenance USES engine)
