# The native libraries of the C# binding, under the names that it imports.

_stateling_add_libraries(stateling-plugin SHARED)
set_target_properties(stateling-plugin PROPERTIES OUTPUT_NAME stateling)
set_target_properties(stateling-plugin-scxml PROPERTIES OUTPUT_NAME stateling-scxml)

set(folder "$<1:${PROJECT_BINARY_DIR}/plugins>") # the expression keeps out a folder for Release
foreach(plugin stateling-plugin stateling-plugin-scxml)
  set_property(TARGET ${plugin} PROPERTY SOVERSION)
  set_target_properties(${plugin} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${folder}" RUNTIME_OUTPUT_DIRECTORY "${folder}"
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/plugin-imports" BUILD_WITH_INSTALL_RPATH ON)
  if(WIN32)
    set_target_properties(${plugin} PROPERTIES PREFIX "")
  elseif(APPLE)
    set_target_properties(${plugin} PROPERTIES INSTALL_RPATH @loader_path)
  else()
    # A game may hold another copy of the library or of expat, which must not take over these calls.
    set_target_properties(${plugin} PROPERTIES INSTALL_RPATH $ORIGIN)
    target_link_options(${plugin} PRIVATE LINKER:-Bsymbolic,--no-undefined)
  endif()
endforeach()
