find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(date REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(gumbo REQUIRED IMPORTED_TARGET gumbo)
pkg_check_modules(minizip REQUIRED minizip)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(uriparser REQUIRED IMPORTED_TARGET liburiparser)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)

# fmt/core.h compiles faster than fmt/format.h, and gives fmt::format, but of late only when asked to.
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  target_compile_definitions(fmt::fmt INTERFACE FMT_DEPRECATED_HEAVY_CORE)
endif()

# Each shared library adds to every start. These need no other, so an archive that lies beside one takes its place.
foreach(name IN ITEMS gumbo utf8proc yaml)
  string(REGEX REPLACE "\\.so$" ".a" archive "${${name}_LINK_LIBRARIES}")
  if(EXISTS "${archive}")
    set_property(TARGET PkgConfig::${name} PROPERTY INTERFACE_LINK_LIBRARIES "${archive}")
  endif()
endforeach()

# Few runs open a workbook, and loading these would slow every start, so they are linked statically where they can be.
add_library(workbook_libraries INTERFACE)
foreach(name IN ITEMS pugixml minizip z)
  find_library(${name}_LIBRARY NAMES lib${name}.a ${name} HINTS ${minizip_LIBRARY_DIRS} REQUIRED)
  target_link_libraries(workbook_libraries INTERFACE "${${name}_LIBRARY}")
endforeach()
find_path(PUGIXML_INCLUDE_DIR pugixml.hpp REQUIRED)
target_include_directories(workbook_libraries SYSTEM INTERFACE "${PUGIXML_INCLUDE_DIR}" ${minizip_INCLUDE_DIRS})

# Headers only. libhwy.so calibrates a timer as it loads, which takes longer than checking a small file.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/writer.h REQUIRED)
add_library(header_libraries INTERFACE)
target_include_directories(header_libraries SYSTEM INTERFACE "${HIGHWAY_INCLUDE_DIR}" "${XXHASH_INCLUDE_DIR}"
                                                             "${RAPIDJSON_INCLUDE_DIR}")

# Left to itself, simdjson lays its parser out differently in unoptimised code, which is then unsafe to link with the rest.
set_property(TARGET simdjson::simdjson APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS SIMDJSON_DEVELOPMENT_CHECKS=0)
