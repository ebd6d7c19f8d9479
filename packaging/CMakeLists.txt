# guidart looks for its runtime in lib/guidart beside the folder that it lies in.
install(TARGETS guidart DESTINATION bin)
install(DIRECTORY ${GUIDART_RUNTIME_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS)
install(FILES guidart.1 DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME guidart)
install(FILES ../README.md ../ARCHITECTURE.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/guidart)
install(DIRECTORY ../docs DESTINATION share/doc/guidart)
install(DIRECTORY ../examples/ci DESTINATION share/doc/guidart/examples)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The guidart project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds regressions in GUI applications with no written test")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It explores an application, records what a good build shows after each short\nsequence of events, and replays that on each new build.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "bubblewrap, xvfb, dbus-daemon, fonts-dejavu-core, libxtst6")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libqt5widgets5, libqt6widgets6, qt6-qpa-plugins, libgtk-3-0, libgtk-4-1, adwaita-icon-theme, \
chromium-headless-shell | chromium, binutils, git, graphviz")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jre, libjacoco-java, libclang-dev, patch")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/dependencies.cmake)
set(CPACK_GUIDART_BUILD ${CMAKE_BINARY_DIR})
include(CPack)
