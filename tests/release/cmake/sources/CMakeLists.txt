# A game that has Stateling's sources among its own, in third_party/stateling.
cmake_minimum_required(VERSION 3.16)
project(game C)

set(STATELING ${CMAKE_CURRENT_SOURCE_DIR}/third_party/stateling)
file(GLOB STATELING_SOURCES ${STATELING}/lib/*/*.c)
add_library(stateling STATIC ${STATELING_SOURCES})
target_include_directories(stateling PUBLIC ${STATELING}/include)
target_compile_features(stateling PUBLIC c_std_99)
target_link_libraries(stateling expat) # only for lib/scxml
if(UNIX)
  target_link_libraries(stateling m)
endif()

add_executable(game locomotion.c)
target_link_libraries(game stateling)

add_executable(door load_door.c)
target_link_libraries(door stateling)
