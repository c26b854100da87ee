# The core and the loader. Their sources are those that the Autotools files list.

# Sets all_sources to each C file of lib/ that Makefile.am's fragments name.
function(_stateling_read_sources)
  file(STRINGS Makefile.am fragments REGEX "^include lib/")
  list(TRANSFORM fragments REPLACE "^include " "")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Makefile.am ${fragments})
  set(sources "")
  foreach(fragment IN LISTS fragments)
    file(READ ${fragment} text)
    string(REGEX MATCHALL "lib/[-a-z0-9_/]+\\.[a-z]+" paths "${text}")
    list(APPEND sources ${paths})
  endforeach()
  list(FILTER sources INCLUDE REGEX "\\.c$")
  list(REMOVE_DUPLICATES sources)
  set(all_sources ${sources} PARENT_SCOPE)
endfunction()

# _stateling_sources(VARIABLE INCLUDE|EXCLUDE FOLDERS), where FOLDERS is a regular expression.
function(_stateling_sources variable mode folders)
  set(sources ${all_sources})
  list(FILTER sources ${mode} REGEX "^lib/(${folders})/")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# How each target of ours is compiled. None of it reaches the targets that link it.
function(_stateling_set_up target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF
                                             C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
  endif()
  # So that what it makes needs none of MinGW's DLLs.
  if(MINGW)
    target_link_options(${target} PRIVATE -static-libgcc)
  endif()
endfunction()

function(_stateling_add_library target type)
  add_library(${target} ${type} ${ARGN})
  _stateling_set_up(${target})
  if(type STREQUAL "SHARED")
    target_compile_definitions(${target} PRIVATE SLING_BUILD_DLL)
    string(REGEX MATCH "^[0-9]+" major ${PACKAGE_VERSION})
    set_target_properties(${target} PROPERTIES SOVERSION ${major})
  endif()
endfunction()

# _stateling_add_libraries(NAME STATIC|SHARED [EXCLUDE_FROM_ALL]) adds NAME and, with expat,
# NAME-scxml.
function(_stateling_add_libraries name type)
  _stateling_sources(sources EXCLUDE "scxml|command|bindings")
  _stateling_add_library(${name} ${type} ${ARGN} ${sources})
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  if(UNIX AND NOT APPLE)
    target_link_libraries(${name} PUBLIC m)
  endif()
  if(NOT expat_library)
    return()
  endif()

  # A shared core hides the functions of lib/base, so the loader then has its own.
  if(type STREQUAL "SHARED")
    _stateling_sources(sources INCLUDE "scxml|base")
  else()
    _stateling_sources(sources INCLUDE scxml)
  endif()
  _stateling_add_library(${name}-scxml ${type} ${ARGN} ${sources})
  target_link_libraries(${name}-scxml PUBLIC ${name})
  if(expat_folder)
    target_sources(${name}-scxml PRIVATE $<TARGET_OBJECTS:expat>)
    target_link_libraries(${name}-scxml PRIVATE $<BUILD_INTERFACE:expat>)
  else()
    target_link_libraries(${name}-scxml PRIVATE ${expat_library})
  endif()
endfunction()

_stateling_read_sources()
