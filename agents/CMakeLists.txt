# These libraries are loaded into the application. They carry their own C++ library, because the
# application may bring an older one.

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${GUIDART_RUNTIME_DIR})
set(CMAKE_SHARED_MODULE_PREFIX "")
set(CMAKE_SKIP_RPATH ON)
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

file(GLOB desktop_files CONFIGURE_DEPENDS desktop/* desktop/*/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${desktop_files})
file(COPY desktop DESTINATION ${GUIDART_RUNTIME_DIR})
add_subdirectory(web)

file(GLOB sources CONFIGURE_DEPENDS preload/*.cpp)
add_library(preload MODULE ${sources})
# The functions that it replaces are declared with checks and attributes meant for their callers.
target_compile_options(preload PRIVATE -U_FORTIFY_SOURCE -fno-threadsafe-statics -fno-exceptions
                                       -fno-delete-null-pointer-checks
                                       $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_link_options(preload PRIVATE -Wl,--as-needed)

file(GLOB sources CONFIGURE_DEPENDS loop/*.cpp)
add_library(agent_loop STATIC ${sources})

add_library(server MODULE server/server_agent.cpp)
target_link_libraries(server PRIVATE agent_loop)
target_link_options(server PRIVATE -static-libstdc++ -Wl,--as-needed -Wl,--gc-sections
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/server/exports.map)

file(GLOB sources CONFIGURE_DEPENDS x11/*.cpp)
add_library(agent_x11 STATIC ${sources})
target_link_libraries(agent_x11 PUBLIC PkgConfig::xtest)

function(add_agent name folders)
  list(TRANSFORM folders APPEND /*.cpp)
  set(sources)
  if(folders)
    file(GLOB sources CONFIGURE_DEPENDS ${folders})
  endif()
  add_library(agent-${name} MODULE ${sources})
  target_link_libraries(agent-${name} PRIVATE agent_loop ${ARGN})
  target_link_options(agent-${name} PRIVATE -static-libstdc++ -Wl,--as-needed -Wl,--gc-sections
                      -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endfunction()

# Each Qt passes over the plug-in of the other.
function(add_qt_theme major)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/qt${major}/theme_plugin.moc)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/qt_theme/theme_plugin.cpp)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/qt${major})
  get_target_property(moc Qt${major}::moc LOCATION)
  # Made now, since the linter reads it without building.
  execute_process(COMMAND ${moc} ${source} -o ${generated}.new COMMAND_ERROR_IS_FATAL ANY)
  file(COPY_FILE ${generated}.new ${generated} ONLY_IF_DIFFERENT)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  add_library(theme-qt${major} MODULE ${source})
  target_include_directories(theme-qt${major} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/qt${major})
  target_link_libraries(theme-qt${major} PRIVATE Qt${major}::Gui)
  target_compile_definitions(theme-qt${major} PRIVATE QT_NO_DEBUG)
  set_target_properties(theme-qt${major} PROPERTIES
                        LIBRARY_OUTPUT_DIRECTORY ${GUIDART_RUNTIME_DIR}/qt/platformthemes)
endfunction()

function(add_qt_part major folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${folder}${major} OBJECT ${sources})
  target_link_libraries(${folder}${major} PUBLIC ${ARGN})
  # Without the version tag, the agent also loads into a Qt older than the one it was built with.
  target_compile_definitions(${folder}${major} PRIVATE QT_NO_VERSION_TAGGING QT_NO_DEBUG)
endfunction()

# An agent links only libraries that the application has loaded: it may bring a Qt of its own.
foreach(major 5 6)
  if(TARGET Qt${major}::Widgets)
    add_qt_part(${major} qt_gui Qt${major}::Gui)
    add_qt_part(${major} qt Qt${major}::Widgets)
    add_agent(qt${major} "" qt_gui${major} qt${major})
    add_qt_theme(${major})
    if(TARGET PkgConfig::quick${major})
      add_qt_part(${major} qt_quick Qt${major}::Gui PkgConfig::quick${major})
      add_agent(qt${major}-quick "" qt_gui${major} qt_quick${major})
      add_agent(qt${major}-mixed "" qt_gui${major} qt${major} qt_quick${major})
    endif()
  endif()
endforeach()

foreach(gtk gtk3 gtk4)
  if(TARGET PkgConfig::${gtk})
    add_agent(${gtk} "gtk;${gtk}" PkgConfig::${gtk} agent_x11)
    target_compile_definitions(agent-${gtk} PRIVATE G_DISABLE_CAST_CHECKS)
  endif()
endforeach()

if(Java_FOUND)
  file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
  cmake_path(GET javac PARENT_PATH jdk_programs)
  add_agent(swing swing agent_x11)
  target_include_directories(agent-swing SYSTEM PRIVATE ${jdk_programs}/../include
                                                        ${jdk_programs}/../include/linux)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS swing/*.java)
  add_jar(agent-swing-java ${sources} OUTPUT_NAME agent-swing OUTPUT_DIR ${GUIDART_RUNTIME_DIR})
  find_jar(jacoco_jar org.jacoco.core)
  find_jar(jacoco_agent_jar org.jacoco.agent)
  if(jacoco_jar AND jacoco_agent_jar)
    # Only this inner archive keeps its libraries apart from the application's.
    file(ARCHIVE_EXTRACT INPUT ${jacoco_agent_jar} DESTINATION ${GUIDART_RUNTIME_DIR}
         PATTERNS jacocoagent.jar)
    add_jar(jacoco-lines jacoco/guidart/jacoco/Lines.java INCLUDE_JARS ${jacoco_jar}
            OUTPUT_DIR ${GUIDART_RUNTIME_DIR})
  endif()
endif()

if(TARGET PkgConfig::atspi)
  file(GLOB sources CONFIGURE_DEPENDS atspi/*.cpp)
  add_executable(agent-atspi ${sources})
  target_link_libraries(agent-atspi PRIVATE agent_loop agent_x11 PkgConfig::atspi)
  # Of libatspi, it takes only the numbers in a header.
  target_link_options(agent-atspi PRIVATE -Wl,--as-needed)
  set_target_properties(agent-atspi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GUIDART_RUNTIME_DIR})
endif()
