# A game that uses an installed Stateling.
cmake_minimum_required(VERSION 3.13)
project(game C)

find_package(stateling 2 REQUIRED COMPONENTS scxml)

add_executable(game locomotion.c)
target_link_libraries(game stateling::stateling)

add_executable(door load_door.c)
target_link_libraries(door stateling::scxml)
