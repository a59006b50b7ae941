benchlint_layer(schema USES text values PRIVATE tomlplusplus::tomlplusplus)

set(root "${PROJECT_SOURCE_DIR}/schemas")
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${root}" "${root}/*.toml")
benchlint_embed(benchlint_schema schemas.inc "${root}" ${files})
