# Ships the files that `landgrab export` writes. Each export/GAME/NAME.?pp is joined with the sources
# that it includes by cmake/amalgamate.cmake, so an export is never a second copy of the code.

file(GLOB_RECURSE roots CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/export/*)
set(exports ${PROJECT_BINARY_DIR}/embedded/exports.inc)
add_custom_command(OUTPUT ${exports} VERBATIM
  DEPENDS ${roots} ${PROJECT_SOURCE_DIR}/cmake/amalgamate.cmake
  DEPFILE ${exports}.d
  COMMAND ${CMAKE_COMMAND} -Dproject=${PROJECT_SOURCE_DIR} -Dversion=${PROJECT_VERSION}
    -Doutput=${exports} -P ${PROJECT_SOURCE_DIR}/cmake/amalgamate.cmake)
add_custom_target(exports DEPENDS ${exports})
add_dependencies(landgrab exports)
