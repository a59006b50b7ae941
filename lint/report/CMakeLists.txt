benchlint_layer(report USES triage)
target_compile_definitions(benchlint_report PUBLIC BENCHLINT_VERSION="${PROJECT_VERSION}")
