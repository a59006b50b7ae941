benchlint_layer(rules USES engine provenance pages)

# In a unity build each family is a unit of its own, so that they compile side by side.
set_target_properties(benchlint_rules PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources benchlint_rules SOURCES)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME family)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${family}")
endforeach()
