# Each folder's modules are joined into one script, in the order given, without their imports. So a
# name at the top of a module must be unique in its folder.
function(add_script name)
  set(script "'use strict';\n")
  foreach(module IN LISTS ARGN)
    set(path ${CMAKE_CURRENT_SOURCE_DIR}/${name}/${module}.js)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    string(REGEX REPLACE "(^|\n)import [^;]*;" "" text "${text}")
    string(REGEX REPLACE "\nexport " "\n" text "\n${text}")
    string(APPEND script "${text}")
  endforeach()
  file(WRITE ${GUIDART_RUNTIME_DIR}/web/${name}.js "${script}")
endfunction()

add_script(page world timers dates random work settling shims listeners main)
add_script(reader dom items roles names styles pictures rich_text properties windows walk aim
           sampling hints abilities actions main)
