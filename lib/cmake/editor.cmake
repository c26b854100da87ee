# Puts `stateling edit` and `stateling debug` in the command.

foreach(library jansson microhttpd)
  string(TOUPPER ${library} name)
  find_path(${name}_INCLUDE_DIR ${library}.h)
  find_library(${name}_LIBRARY NAMES ${library} lib${library} lib${library}-dll)
  if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
    message(FATAL_ERROR "The editor needs the library ${library}. Install it, or set "
                        "${name}_INCLUDE_DIR and ${name}_LIBRARY.")
  endif()
  target_include_directories(stateling-command SYSTEM PRIVATE "${${name}_INCLUDE_DIR}")
  target_link_libraries(stateling-command PRIVATE "${${name}_LIBRARY}")
endforeach()
if(WIN32)
  target_link_libraries(stateling-command PRIVATE ws2_32)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(stateling-command PRIVATE Threads::Threads)
endif()

# A release has the page as C. A clone bundles it.
set(editor "${PROJECT_SOURCE_DIR}/lib/command/debug")
set(page "${editor}/bundle")
if(NOT EXISTS "${page}/page_files.c")
  find_program(NODE node REQUIRED)
  if(NOT EXISTS "${editor}/node_modules/esbuild")
    find_program(NPM NAMES npm.cmd npm REQUIRED)
    execute_process(COMMAND "${NPM}" ci WORKING_DIRECTORY "${editor}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set(page "${PROJECT_BINARY_DIR}/page")
  file(GLOB_RECURSE page_sources "${editor}/page/*")
  add_custom_command(OUTPUT "${page}/page_files.c" "${page}/LICENSES.txt"
                     COMMAND "${NODE}" "${editor}/bundle.js" "${page}"
                     DEPENDS "${editor}/bundle.js" "${editor}/package-lock.json" ${page_sources} VERBATIM)
endif()
list(APPEND licenses "${page}/LICENSES.txt")

_stateling_sources(sources INCLUDE command/debug)
list(FILTER sources EXCLUDE REGEX "/(missing|no_page|page_files)\\.c$")
target_sources(stateling-command PRIVATE ${sources} "${page}/page_files.c")
target_include_directories(stateling-command PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(stateling-command PRIVATE _FILE_OFFSET_BITS=64)
