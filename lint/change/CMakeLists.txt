benchlint_layer(change USES engine)
