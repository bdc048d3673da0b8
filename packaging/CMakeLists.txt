# What `cmake --install` installs, and the Debian package or the tarball of it.
include(GNUInstallDirs)
set(root ${PROJECT_SOURCE_DIR})

# A solver from outside the system's folders must still be found.
set_target_properties(orcheck PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS orcheck)

# The manual keeps the layout of the repository, for the sake of its links.
install(FILES ${root}/README.md ${root}/LICENSE TYPE DOC)
install(DIRECTORY ${root}/docs ${root}/examples ${root}/specs ${root}/schemas TYPE DOC USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ${root}/editors DESTINATION ${CMAKE_INSTALL_DATADIR}/orcheck
        REGEX "/(node_modules|\\.gitignore|[^/]*\\.vsix)$" EXCLUDE)

install(FILES ${root}/editors/vscode/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/editors/vscode)

include(from_help.cmake)
if(ORCHECK_BUNDLE)
  include(bundle.cmake)
else()
  include(library.cmake)
endif()
include(copyright.cmake)
include(cpack.cmake)
