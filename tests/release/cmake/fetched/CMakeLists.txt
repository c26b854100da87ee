# A game that gets Stateling from the git repository in STATELING_URL.
cmake_minimum_required(VERSION 3.19)
project(game C CXX)

# Lists the parent's settings: all of CMake's own variables, and this folder's options.
function(list_settings result)
  get_directory_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^(CMAKE_|BUILD_|PROJECT_)")
  list(FILTER names EXCLUDE REGEX "^CMAKE_(CURRENT_FUNCTION|MATCH_|PARENT_LIST_FILE)")
  list(REMOVE_DUPLICATES names)
  list(SORT names)
  foreach(name IN LISTS names)
    string(APPEND text "${name}=${${name}}\n")
  endforeach()
  foreach(name COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
    get_directory_property(value ${name})
    string(APPEND text "${name}=${value}\n")
  endforeach()
  file(WRITE "${CMAKE_BINARY_DIR}/${result}" "${text}")
endfunction()

include(FetchContent)
FetchContent_Declare(stateling GIT_REPOSITORY "${STATELING_URL}" GIT_TAG "${STATELING_TAG}")
list_settings(settings-before)
FetchContent_MakeAvailable(stateling)
list_settings(settings-after)

add_executable(game locomotion.c)
target_link_libraries(game stateling::stateling)

add_executable(door load_door.c)
target_link_libraries(door stateling::scxml)

add_executable(hero EXCLUDE_FROM_ALL main.cpp)
target_compile_features(hero PRIVATE cxx_std_17)
stateling_generate(hero hero.scxml USER Hero INCLUDE hero_game.h)

add_library(hero_in_c STATIC EXCLUDE_FROM_ALL load_door.c)
stateling_generate(hero_in_c hero.scxml USER Hero INCLUDE hero_game.h)
