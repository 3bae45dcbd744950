# Adds the sources in and under some folders to a target. In a unity build they are one translation
# unit, so the compiler and the linter read their heavy headers only once.
function(landgrab_add_unit target unit)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  landgrab_add_files(${target} ${unit} ${sources})
endfunction()

# The same for a list of files.
function(landgrab_add_files target unit)
  target_sources(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(LANDGRAB_PRECOMPILE AND unit MATCHES "^(bots|foundations|rules|support)$")
    # Tests spend their time here. Clang would refuse the precompiled header at another -O.
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "-O2;-Xclang;-fno-validate-pch")
  elseif(unit MATCHES "^(cli|contests|module|playing|serve|show_pictures)$")
    set_source_files_properties(
      ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx
      PROPERTIES COMPILE_OPTIONS "${LANDGRAB_COLD_FLAGS}")
  endif()
  foreach(source ${ARGN})
    # A Highway kernel includes itself once for each instruction set.
    file(STRINGS ${source} kernel REGEX "^#define HWY_TARGET_INCLUDE")
    if(kernel)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    else()
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    endif()
  endforeach()
endfunction()

# The same, with a unit for each folder.
function(landgrab_add_folders target)
  foreach(folder ${ARGN})
    string(MAKE_C_IDENTIFIER ${folder} unit)
    landgrab_add_unit(${target} ${unit} ${folder})
  endforeach()
endfunction()

# Precompiles the heavy headers that most files of a target include, and those given.
function(landgrab_precompile target)
  if(LANDGRAB_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map>
      <ranges> <thread> <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp> ${ARGN})
  endif()
endfunction()

# Ships text files inside the program: for NAME.py, `#include "NAME.inc"` gives a string literal.
function(landgrab_embed)
  foreach(path ${ARGN})
    cmake_path(GET path STEM name)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name}.inc
      CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  endforeach()
endfunction()
