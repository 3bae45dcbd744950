# Adds each folder's sources to a target. In a unity build a folder is one translation unit, so the
# compiler and the linter read its heavy headers only once.
function(landgrab_add_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(folder ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    string(MAKE_C_IDENTIFIER ${folder} group)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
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
