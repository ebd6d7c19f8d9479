cmake_minimum_required(VERSION 3.22)
project(guidart VERSION 0.1.0 LANGUAGES C CXX)

option(GUIDART_TESTS "Build the tests too" OFF)
option(GUIDART_SANITIZE "Build only the unit tests, under ASan and UBSan" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Designated initialisers leave out what has a default; GCC 12 reports overlaps in std::string's
# concatenation that cannot happen (bug 105329).
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

if(GUIDART_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -g1)
  add_link_options(-fsanitize=address,undefined)
else()
  add_compile_options(-O2 -g1)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# What guidart puts into the sandbox: the supervisor, the agents and the desktop's settings.
set(GUIDART_RUNTIME_DIR ${CMAKE_BINARY_DIR}/lib/guidart)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

if(NOT GUIDART_SANITIZE)
  # A missing toolkit only drops its agent.
  find_package(Qt5 QUIET COMPONENTS Widgets)
  set(QT_NO_CREATE_VERSIONLESS_TARGETS ON)
  set(QT_NO_CREATE_VERSIONLESS_FUNCTIONS ON)
  find_package(Qt6 QUIET COMPONENTS Widgets)
  # Qt 6's own package for Quick cannot be used beside Qt 5.
  pkg_check_modules(quick5 IMPORTED_TARGET Qt5Quick)
  pkg_check_modules(quick6 IMPORTED_TARGET Qt6Quick)
  pkg_check_modules(xtest REQUIRED IMPORTED_TARGET xtst x11)
  pkg_check_modules(gtk3 IMPORTED_TARGET gtk+-3.0)
  pkg_check_modules(gtk4 IMPORTED_TARGET gtk4)
  if(gtk4_FOUND)
    # Applications still use what later versions deprecate, such as tree views and dialogs.
    target_compile_definitions(PkgConfig::gtk4 INTERFACE GDK_DISABLE_DEPRECATION_WARNINGS)
  endif()
  pkg_check_modules(atspi IMPORTED_TARGET libsystemd atspi-2)
  find_package(Java 9 QUIET COMPONENTS Development)
  if(Java_FOUND)
    include(UseJava)
    set(CMAKE_JAVA_COMPILE_FLAGS --release 8 -encoding UTF-8 -Xlint:all,-options,-serial -Werror)
  endif()
  add_subdirectory(agents)
endif()

add_subdirectory(src)
if(NOT GUIDART_SANITIZE)
  add_subdirectory(packaging)
endif()
if(TARGET Qt5::Widgets)
  add_subdirectory(examples)
endif()
if(GUIDART_TESTS OR GUIDART_SANITIZE)
  enable_testing()
  add_subdirectory(tests)
endif()
