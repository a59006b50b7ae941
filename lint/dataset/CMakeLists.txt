benchlint_layer(dataset USES read schema)
