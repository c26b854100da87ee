# Installs the package that find_package(stateling) finds, as Autotools does.
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/stateling")
set(targets stateling)
if(expat_library)
  list(APPEND targets stateling-scxml)
  set_target_properties(stateling-scxml PROPERTIES EXPORT_NAME scxml)
endif()
if(STATELING_COMMAND OR STATELING_EDITOR)
  list(APPEND targets stateling-command)
endif()
install(TARGETS ${targets} EXPORT stateling INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT stateling NAMESPACE stateling:: FILE targets.cmake DESTINATION "${package_folder}")
install(DIRECTORY include/ TYPE INCLUDE)

set(text "")
if(expat_library STREQUAL "EXPAT::EXPAT" AND NOT BUILD_SHARED_LIBS)
  set(text "include(CMakeFindDependencyMacro)\nfind_dependency(EXPAT)\n")
endif()
string(APPEND text [[
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/package.cmake")
]])
file(WRITE "${PROJECT_BINARY_DIR}/stateling-config.cmake" "${text}")
configure_file(lib/stateling-config-version.cmake.in stateling-config-version.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/stateling-config.cmake"
              "${PROJECT_BINARY_DIR}/stateling-config-version.cmake"
              lib/cmake/generate.cmake lib/cmake/package.cmake
        DESTINATION "${package_folder}")
