find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

# tests/LAYER/*.cpp is the program LAYER_tests.
foreach(layer IN ITEMS system text values read schema dataset engine change provenance triage rules report cli)
  file(GLOB sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  if(sources AND TARGET benchlint_${layer})
    add_executable(${layer}_tests ${sources})
    target_link_libraries(${layer}_tests PRIVATE benchlint_${layer} GTest::gtest_main GTest::gmock ${RAPIDCHECK_LIBRARY})
    target_compile_definitions(${layer}_tests PRIVATE BENCHLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    benchlint_compile_options(${layer}_tests)
    add_test(NAME ${layer} COMMAND ${layer}_tests)
  endif()
endforeach()
