benchlint_layer(values USES text PRIVATE date::date FastFloat::fast_float)
