# A script that puts one platform's LIBRARY and PROGRAM in the folder ADDON, with the addon's own
# files and the licences. It lists every library there for Godot.

set(root "${CMAKE_CURRENT_LIST_DIR}/../..")
file(COPY "${root}/lib/bindings/godot/addon/" "${root}/LICENSE" DESTINATION "${ADDON}"
     NO_SOURCE_PERMISSIONS PATTERN stateling.gdextension EXCLUDE)
configure_file("${EXPAT}/COPYING" "${ADDON}/LICENSE.expat" COPYONLY NO_SOURCE_PERMISSIONS)

get_filename_component(suffix "${LIBRARY}" LAST_EXT)
configure_file("${LIBRARY}" "${ADDON}/stateling.${PLATFORM}${suffix}" COPYONLY)
get_filename_component(suffix "${PROGRAM}" LAST_EXT)
configure_file("${PROGRAM}" "${ADDON}/bin/stateling.${PLATFORM}${suffix}" COPYONLY)
get_filename_component(programs "${PROGRAM}" DIRECTORY)
configure_file("${programs}/LICENSES.txt" "${ADDON}/bin/LICENSES.${PLATFORM}.txt" COPYONLY)

file(READ "${root}/lib/bindings/godot/addon/stateling.gdextension" text)
file(GLOB libraries RELATIVE "${ADDON}" "${ADDON}/*.so" "${ADDON}/*.dll" "${ADDON}/*.dylib")
foreach(library IN LISTS libraries)
  string(REGEX REPLACE "^stateling\\.(.*)\\.[a-z]+$" "\\1" features "${library}")
  string(REPLACE ".universal" "" features "${features}")
  string(APPEND text "${features} = \"${library}\"\n")
endforeach()
file(WRITE "${ADDON}/stateling.gdextension" "${text}")
