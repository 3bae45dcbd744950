# Adds the folders' sources to a target. In a unity build they are one translation unit, so the
# compiler and the linter read their heavy headers only once.
function(landgrab_add_unit target unit)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
endfunction()

# The same, with a unit for each folder.
function(landgrab_add_folders target)
  foreach(folder ${ARGN})
    string(MAKE_C_IDENTIFIER ${folder} unit)
    landgrab_add_unit(${target} ${unit} ${folder})
  endforeach()
endfunction()

# Ships a text file inside the program: `#include "NAME.inc"` gives it as a string literal.
function(landgrab_embed name file)
  set(path ${PROJECT_SOURCE_DIR}/src/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name}.inc
    CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  target_include_directories(landgrab_library PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
