benchlint_layer(engine USES dataset)
