benchlint_layer(rules USES engine)
