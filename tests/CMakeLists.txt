find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)

# Tests spend their time in the product, and optimising them would only slow the build.
add_compile_options(-O0)

# scripts/test runs the unit tests from the sanitized build; any other makes them only on request.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/*.cpp support/*.cpp)
add_executable(unit_tests ${sources})
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE cli fmt::fmt pugixml::pugixml rapidcheck GTest::gmock_main)
if(GUIDART_SANITIZE)
  return()
endif()
set_target_properties(unit_tests PROPERTIES EXCLUDE_FROM_ALL ON)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/apps)
function(add_app name source toolkit)
  add_executable(${name} apps/${source})
  target_link_libraries(${name} PRIVATE ${toolkit} Threads::Threads)
endfunction()
add_app(specimen-qt5 specimen_qt.cpp Qt5::Widgets)
add_app(specimen-qt6 specimen_qt.cpp Qt6::Widgets)
add_app(specimen-gtk3 specimen_gtk.cpp PkgConfig::gtk3)
add_app(faults-qt5 faults_qt.cpp Qt5::Widgets)
add_app(faults-qt6 faults_qt.cpp Qt6::Widgets)
add_app(faults-gtk3 faults_gtk.cpp PkgConfig::gtk3)
add_app(panel panel.cpp Qt5::Widgets)
find_package(Qt5 REQUIRED COMPONENTS DBus)
add_app(sharer sharer.cpp "Qt5::Widgets;Qt5::DBus")
add_app(grid grid.cpp Qt5::Widgets)
add_app(panel-asan panel.cpp Qt5::Widgets)
target_compile_options(panel-asan PRIVATE -fsanitize=address)
target_link_options(panel-asan PRIVATE -fsanitize=address)

add_executable(contract_tests contract/driver_contract.cpp)
target_link_libraries(contract_tests PRIVATE cli GTest::gmock_main)
target_compile_definitions(contract_tests PRIVATE APPS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                                                  PAGES="${CMAKE_CURRENT_SOURCE_DIR}/apps/web"
                                                  RUNTIME="${GUIDART_RUNTIME_DIR}")
set_target_properties(contract_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME unit COMMAND ${CMAKE_BINARY_DIR}/sanitized/tests/unit_tests --gtest_brief=1)
set_tests_properties(unit PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
add_test(NAME contract COMMAND contract_tests --gtest_brief=1)
file(GLOB scripts CONFIGURE_DEPENDS contract/test_*.py e2e/test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/([^/]+)/test_(.+).py" "\\1/\\2" name ${script})
  # The system's Python is the one that has PyQt and PyGObject.
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider ${script})
endforeach()
