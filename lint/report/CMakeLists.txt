benchlint_layer(report USES engine)
target_compile_definitions(benchlint_report PUBLIC BENCHLINT_VERSION="${PROJECT_VERSION}")
