# The end of an installed stateling-config.cmake, once its targets are there.
include("${CMAKE_CURRENT_LIST_DIR}/generate.cmake")

foreach(_stateling_part stateling ${stateling_FIND_COMPONENTS})
  if(TARGET stateling::${_stateling_part})
    set(stateling_${_stateling_part}_FOUND TRUE)
  elseif(_stateling_part STREQUAL "stateling" OR stateling_FIND_REQUIRED_${_stateling_part})
    set(stateling_FOUND FALSE)
    set(stateling_NOT_FOUND_MESSAGE "This install has no stateling::${_stateling_part}. Build \
Stateling with expat for scxml, and with configure's --enable-static for static libraries.")
  endif()
endforeach()
