# stateling_generate(TARGET FILE [USER TYPE] [INCLUDE HEADER] [TICK_RATE NUMBER] [LANGUAGE C|CXX])
#
# Runs `stateling generate` on an SCXML file, and compiles the result into TARGET. For hero.scxml, the
# target's sources can include "hero.h". HEADER is looked for beside the calling CMakeLists.txt too.
# The code calls the game's functions, so by default it is C++ if the target has a C++ source.
function(stateling_generate target file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "USER;INCLUDE;TICK_RATE;LANGUAGE" "")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "stateling_generate: \"${arg_UNPARSED_ARGUMENTS}\" is not understood. After "
                        "the target and one file, give USER, INCLUDE, TICK_RATE or LANGUAGE.")
  endif()
  if(NOT DEFINED arg_LANGUAGE)
    get_target_property(sources ${target} SOURCES)
    set(arg_LANGUAGE C)
    if(sources MATCHES "\\.(cpp|cxx|cc|mm)(;|>|$)" OR NOT CMAKE_C_COMPILER_LOADED)
      set(arg_LANGUAGE CXX)
    endif()
  elseif(NOT arg_LANGUAGE MATCHES "^(C|CXX)$")
    message(FATAL_ERROR "stateling_generate: LANGUAGE is \"${arg_LANGUAGE}\". Give C or CXX.")
  endif()

  if(STATELING_EXECUTABLE)
    set(command "${STATELING_EXECUTABLE}")
  elseif(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(FATAL_ERROR "stateling_generate: a cross build needs a stateling command that runs on "
                        "this computer. Set STATELING_EXECUTABLE to its path.")
  elseif(TARGET stateling::command)
    set(command stateling::command)
  else()
    message(FATAL_ERROR "stateling_generate: there is no stateling command. Set STATELING_COMMAND "
                        "to ON before you add Stateling, or STATELING_EXECUTABLE to its path.")
  endif()

  set(options "")
  foreach(keyword USER INCLUDE TICK_RATE)
    string(TOLOWER ${keyword} option)
    string(REPLACE _ - option ${option})
    if(DEFINED arg_${keyword})
      list(APPEND options --${option} "${arg_${keyword}}")
    endif()
  endforeach()
  get_filename_component(file "${file}" ABSOLUTE)
  get_filename_component(name "${file}" NAME_WLE)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-charts")
  set(source "${folder}/${name}.c")
  if(arg_LANGUAGE MATCHES "CXX")
    set(source "${folder}/${name}.cpp")
  elseif(MSVC)
    target_compile_features(${target} PRIVATE c_std_11)
  endif()
  set(outputs "${source}" "${folder}/${name}.h")
  set(draft "${folder}/draft")
  file(MAKE_DIRECTORY "${draft}")
  # It runs in every build, since only the chart knows which files its parts come from.
  string(MD5 step "${file}")
  string(SUBSTRING ${step} 0 8 step)
  add_custom_target(${target}-chart-${step} BYPRODUCTS ${outputs} VERBATIM
    COMMAND "${command}" generate ${options} -o "${draft}" "${file}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${draft}/${name}.c" "${source}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${draft}/${name}.h" "${folder}")
  add_dependencies(${target} ${target}-chart-${step})

  target_sources(${target} PRIVATE ${outputs})
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>"
                                              "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
  # Unlike target_link_libraries(), this suits a target that uses either of its signatures.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES stateling::stateling)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES stateling::stateling)
endfunction()
