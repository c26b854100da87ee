# The stateling command. Without STATELING_COMMAND, it is built only for what needs it.

_stateling_sources(sources INCLUDE command)
list(FILTER sources EXCLUDE REGEX "/debug/")
add_executable(stateling-command ${sources})
add_executable(stateling::command ALIAS stateling-command)
_stateling_set_up(stateling-command)
target_link_libraries(stateling-command PRIVATE ${static_scxml})
# On Windows it starts at wmain(), with wildcards expanded.
if(MINGW)
  target_link_options(stateling-command PRIVATE -municode)
elseif(MSVC)
  target_link_options(stateling-command PRIVATE wsetargv.obj)
endif()
# In a folder of its own, since MSVC would give it and the library the same stateling.pdb.
set_target_properties(stateling-command PROPERTIES
  OUTPUT_NAME stateling EXPORT_NAME command RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
if(NOT STATELING_COMMAND AND NOT STATELING_EDITOR)
  set_target_properties(stateling-command PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

set(licenses "${PROJECT_SOURCE_DIR}/LICENSE" ${STATELING_LICENSES})
if(expat_folder)
  list(APPEND licenses "${expat_folder}/COPYING")
endif()
if(STATELING_EDITOR)
  include(lib/cmake/editor.cmake)
else()
  target_sources(stateling-command PRIVATE lib/command/debug/missing.c)
endif()

add_custom_command(TARGET stateling-command POST_BUILD VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${licenses}" "-DOUTPUT=${PROJECT_BINARY_DIR}/bin/LICENSES.txt"
          -P "${CMAKE_CURRENT_LIST_DIR}/join.cmake")
