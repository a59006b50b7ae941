benchlint_layer(rules USES engine provenance)
