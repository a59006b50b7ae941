benchlint_layer(triage USES engine PRIVATE simdjson::simdjson)
