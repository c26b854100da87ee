# Sets expat_library to the target that the loader links, if there is one. If it is built here, from
# its own CMake files, expat_folder is its source, and the loader takes in its objects.

set(expat_library "")
set(expat_folder "${STATELING_EXPAT_SOURCE}")

# What goes to players must not need the expat of the system that built it.
if(NOT expat_folder AND NOT STATELING_GODOT AND NOT STATELING_UNITY)
  if(TARGET expat)
    set(expat_library expat)
  elseif(TARGET expat::expat)
    set(expat_library expat::expat)
  else()
    find_package(EXPAT QUIET)
    if(EXPAT_FOUND)
      set(expat_library EXPAT::EXPAT)
    endif()
  endif()
endif()

if(NOT expat_library AND NOT expat_folder AND
   (STATELING_SCXML OR STATELING_COMMAND OR STATELING_EDITOR OR STATELING_GODOT OR STATELING_UNITY))
  message(STATUS "Stateling: downloading expat; to use a copy instead, set STATELING_EXPAT_SOURCE")
  include(FetchContent)
  # Its top folder has no CMakeLists.txt, so this only downloads.
  FetchContent_Declare(stateling_expat GIT_REPOSITORY https://github.com/libexpat/libexpat.git
                                       GIT_TAG R_2_9_0 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(stateling_expat)
  set(expat_folder "${stateling_expat_SOURCE_DIR}/expat")
endif()

if(expat_folder)
  if(NOT EXISTS "${expat_folder}/lib/expat.h")
    message(FATAL_ERROR "${expat_folder} has no lib/expat.h. Set STATELING_EXPAT_SOURCE to the "
                        "folder of expat's source that has it.")
  endif()
  if(NOT TARGET expat)
    foreach(part BUILD_DOCS BUILD_EXAMPLES BUILD_PKGCONFIG BUILD_TESTS BUILD_TOOLS ENABLE_INSTALL
                 SHARED_LIBS)
      set(EXPAT_${part} OFF)
    endforeach()
    set(parents_version "${CMAKE_PROJECT_VERSION}")
    add_subdirectory("${expat_folder}" expat EXCLUDE_FROM_ALL)
    if(parents_version STREQUAL "") # then CMake has given it expat's
      foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
        unset(CMAKE_PROJECT_VERSION${part} CACHE)
      endforeach()
    endif()
    set_target_properties(expat PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  set(expat_library expat)
elseif(NOT expat_library)
  message(STATUS "Stateling: no expat, so no stateling::scxml; STATELING_SCXML=ON downloads it")
endif()
