# The build for users: add_subdirectory(), FetchContent or an install. doc/engines.md has the
# options. To work on Stateling and run its tests, use ./bootstrap.
cmake_minimum_required(VERSION 3.19...3.31)

# Without VERSION, which would become that of a parent that has none.
project(stateling LANGUAGES C)
file(STRINGS include/stateling/types.h PACKAGE_VERSION REGEX "^#define SLING_VERSION ")
string(REGEX MATCH "[0-9.]+" PACKAGE_VERSION "${PACKAGE_VERSION}")

set(is_top_level OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(is_top_level ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

option(STATELING_SCXML "Build the SCXML loader even if expat must be downloaded" OFF)
option(STATELING_COMMAND "Build the stateling command" OFF)
option(STATELING_EDITOR "Put the editor and the debugger in the command" OFF)
option(STATELING_GODOT "Build the Godot addon, in addons/stateling" OFF)
option(STATELING_UNITY "Build the native plug-ins for Unity and .NET, in plugins" OFF)
option(STATELING_INSTALL "Add the rules that install Stateling" ${is_top_level})
set(STATELING_EXPAT_SOURCE "" CACHE PATH "A folder with expat's source, to build in")
set(STATELING_LICENSES "" CACHE STRING "Licence files of other libraries that go into the command")

# What goes to players must not need Visual C++'s DLLs.
if(is_top_level AND (STATELING_GODOT OR STATELING_UNITY) AND NOT DEFINED CMAKE_MSVC_RUNTIME_LIBRARY)
  set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
endif()

include(lib/cmake/expat.cmake)
include(lib/cmake/libraries.cmake)
include(lib/cmake/generate.cmake)

if(BUILD_SHARED_LIBS)
  _stateling_add_libraries(stateling SHARED)
  # The command and the addon are single files, so they need a static copy.
  _stateling_add_libraries(stateling-static STATIC EXCLUDE_FROM_ALL)
  set(static_scxml stateling-static-scxml)
else()
  _stateling_add_libraries(stateling STATIC)
  set(static_scxml stateling-scxml)
endif()
add_library(stateling::stateling ALIAS stateling)

if(expat_library)
  add_library(stateling::scxml ALIAS stateling-scxml)
  include(lib/cmake/command.cmake)
endif()
if(STATELING_GODOT)
  include(lib/cmake/godot.cmake)
endif()
if(STATELING_UNITY)
  include(lib/cmake/unity.cmake)
endif()
if(STATELING_INSTALL)
  include(lib/cmake/install.cmake)
endif()
