# Adds the libraries of guidart's programs to the package's dependencies. CPack's own search would
# add those of the agents too, and so make every toolkit a requirement.
set(work ${CPACK_GUIDART_BUILD}/packaging/dependencies)
file(WRITE ${work}/debian/control "")
file(GLOB programs ${CPACK_GUIDART_BUILD}/guidart ${CPACK_GUIDART_BUILD}/lib/guidart/supervisor
     ${CPACK_GUIDART_BUILD}/lib/guidart/file-server ${CPACK_GUIDART_BUILD}/lib/guidart/agent-atspi)
execute_process(COMMAND dpkg-shlibdeps --warnings=0 -O ${programs} WORKING_DIRECTORY ${work}
                OUTPUT_VARIABLE libraries OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "shlibs:Depends=" "" libraries "${libraries}")
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${libraries}")
