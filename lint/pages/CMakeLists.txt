benchlint_layer(pages USES engine provenance)
