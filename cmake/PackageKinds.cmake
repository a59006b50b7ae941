# CPack reads this once for each kind of package. A .deb depends on the system's libraries, and an archive holds its own.
if(CPACK_GENERATOR STREQUAL "TGZ")
  list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
  set(CPACK_INSTALL_CMAKE_PROJECTS "${build};benchlint;program;/;${build};benchlint;libraries;/")
  set(CPACK_MONOLITHIC_INSTALL OFF)
endif()
