# What `cmake --install` and the packages hold. The component `libraries` is installed only when it is asked for: it
# makes the folder self-contained.
include(GNUInstallDirs)
set(programs benchlint benchlint-http)
set(private_libraries lib/benchlint)

cmake_path(RELATIVE_PATH private_libraries BASE_DIRECTORY "${CMAKE_INSTALL_BINDIR}" OUTPUT_VARIABLE way)
set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/${way}" INSTALL_RPATH_USE_LINK_PATH ON)
foreach(program IN LISTS programs)
  # Unlike RUNPATH, RPATH also serves the libraries' own libraries.
  target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
endforeach()
install(TARGETS ${programs} RUNTIME_DEPENDENCY_SET libraries RUNTIME COMPONENT program)

# Installs what benchlint prints for a command, which therefore cannot fall behind the program.
function(benchlint_install_printed command destination)
  cmake_path(GET destination FILENAME name)
  cmake_path(GET destination PARENT_PATH folder)
  set(file "${PROJECT_BINARY_DIR}/printed/${name}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/printed")
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:benchlint>\" ${command} OUTPUT_FILE \"${file}\"
                                COMMAND_ERROR_IS_FATAL ANY)" COMPONENT program)
  install(FILES "${file}" DESTINATION "${folder}" COMPONENT program)
endfunction()
benchlint_install_printed("man" "${CMAKE_INSTALL_MANDIR}/man1/benchlint.1")
benchlint_install_printed("completion bash" "${CMAKE_INSTALL_DATADIR}/bash-completion/completions/benchlint")
benchlint_install_printed("completion fish" "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d/benchlint.fish")
benchlint_install_printed("completion zsh" "${CMAKE_INSTALL_DATADIR}/zsh/site-functions/_benchlint")

file(GLOB documents CONFIGURE_DEPENDS README.md LICENSE*)
install(FILES ${documents} TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
install(DIRECTORY schemas/ DESTINATION "${CMAKE_INSTALL_DATADIR}/benchlint/schemas" COMPONENT program)

# glibc belongs to the system: its loader and its libraries must be of one version.
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION "${private_libraries}" COMPONENT libraries EXCLUDE_FROM_ALL
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv)\\.so")
install(CODE "set(library_folder \"${private_libraries}\")\nset(licence_folder \"${CMAKE_INSTALL_DOCDIR}/licences\")"
        COMPONENT libraries EXCLUDE_FROM_ALL)
install(SCRIPT "${CMAKE_CURRENT_LIST_DIR}/Licences.cmake" COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/PackageKinds.cmake")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME "benchlint-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "The benchlint maintainers <benchlint@example.org>")
set(CPACK_PACKAGE_DESCRIPTION "Finds the wrong cells in CSV, JSON, Markdown and HTML tables of benchmark results,
in a whole dataset or in one change to it.")
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
