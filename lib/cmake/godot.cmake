# The Godot addon. Builds for several platforms may write to one folder.

set(STATELING_GODOT_ADDON "${PROJECT_BINARY_DIR}/addons/stateling" CACHE PATH "The addon's folder")
set(STATELING_GODOT_INCLUDE "${PROJECT_BINARY_DIR}/godot-include" CACHE PATH
    "The folder of gdextension_interface.h")

if(NOT EXISTS "${STATELING_GODOT_INCLUDE}/gdextension_interface.h")
  find_program(GODOT NAMES godot godot4 Godot DOC "Godot 4.4 or later")
  file(MAKE_DIRECTORY "${STATELING_GODOT_INCLUDE}")
  execute_process(COMMAND "${GODOT}" --headless --quiet --dump-gdextension-interface
                  WORKING_DIRECTORY "${STATELING_GODOT_INCLUDE}")
endif()
if(NOT EXISTS "${STATELING_GODOT_INCLUDE}/gdextension_interface.h")
  message(FATAL_ERROR "The addon needs Godot 4.4 or later. Set GODOT to its path, or "
                      "STATELING_GODOT_INCLUDE to a folder with its gdextension_interface.h.")
endif()

# Godot's words for the platform.
string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
string(REPLACE darwin macos system "${system}")
set(processor "${CMAKE_SYSTEM_PROCESSOR}")
if(CMAKE_OSX_ARCHITECTURES)
  set(processor "${CMAKE_OSX_ARCHITECTURES}")
elseif(CMAKE_C_COMPILER_ARCHITECTURE_ID)
  set(processor "${CMAKE_C_COMPILER_ARCHITECTURE_ID}")
endif()
string(TOLOWER "${processor}" processor)
math(EXPR bits "8 * ${CMAKE_SIZEOF_VOID_P}")
if(processor MATCHES ";")
  set(processor universal)
elseif(processor MATCHES "^(arm|aarch)")
  set(processor arm${bits})
elseif(processor MATCHES "^(x86|x64|amd64|i.86)")
  set(processor x86_${bits})
else()
  message(FATAL_ERROR "The addon is for x86 and Arm, but CMAKE_SYSTEM_PROCESSOR is \"${processor}\".")
endif()
set(platform ${system}.${processor})

_stateling_sources(sources INCLUDE bindings/godot)
add_library(stateling-godot MODULE ${sources})
_stateling_set_up(stateling-godot)
target_include_directories(stateling-godot SYSTEM PRIVATE "${STATELING_GODOT_INCLUDE}")
target_link_libraries(stateling-godot PRIVATE ${static_scxml})
set_target_properties(stateling-godot PROPERTIES PREFIX "" SUFFIX ${CMAKE_SHARED_LIBRARY_SUFFIX})

# Only the function that Godot enters by is exported, so other copies of these cannot clash.
set(entry stateling_godot_init)
if(WIN32)
  file(CONFIGURE OUTPUT godot.def CONTENT "EXPORTS\n${entry}\n")
  target_sources(stateling-godot PRIVATE "${PROJECT_BINARY_DIR}/godot.def")
elseif(APPLE)
  target_link_options(stateling-godot PRIVATE LINKER:-exported_symbol,_${entry})
else()
  file(CONFIGURE OUTPUT godot.map CONTENT "{ global: ${entry}; local: *; };\n")
  target_link_options(stateling-godot PRIVATE
    "LINKER:--version-script=${PROJECT_BINARY_DIR}/godot.map" LINKER:--no-undefined)
endif()

add_custom_target(stateling-addon ALL
  COMMAND "${CMAKE_COMMAND}" "-DADDON=${STATELING_GODOT_ADDON}" "-DPLATFORM=${platform}"
          "-DLIBRARY=$<TARGET_FILE:stateling-godot>" "-DPROGRAM=$<TARGET_FILE:stateling-command>"
          "-DEXPAT=${expat_folder}" -P "${CMAKE_CURRENT_LIST_DIR}/write_addon.cmake"
  VERBATIM)
add_dependencies(stateling-addon stateling-godot stateling-command)
