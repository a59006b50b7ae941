benchlint_layer(change USES engine expectations)
