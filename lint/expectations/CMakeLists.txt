benchlint_layer(expectations USES engine)
