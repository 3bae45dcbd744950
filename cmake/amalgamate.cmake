# Joins each export/GAME/NAME.?pp and the files that it includes into one text, and writes all the
# texts to `output` as the entries of a C++ table. A file in export/common/ stands in for the file of
# the same name in src/.

cmake_minimum_required(VERSION 3.25)

# CodinGame takes 100,000 characters, and the weights need almost half. So a program keeps its names
# and statements, but not its comments, assertions and spacing.
function(shorten variable)
  string(REGEX REPLACE "\n *//[^\n]*|  // [^\n]*|\n *assert\\([^;]*;" "" text "\n${${variable}}")
  string(REGEX REPLACE "\n[\n ]+" "\n" text "${text}")
  string(REGEX REPLACE " ([-+*/%<>=!&|?:^]+)[ \n]([A-Za-z0-9_(])" "\\1\\2" text "${text}")
  string(REGEX REPLACE "([,;]) " "\\1" text "${text}")
  string(REGEX REPLACE "(if|for|while) \\(" "\\1(" text "${text}")
  string(REGEX REPLACE "static_cast<(int|float|double)>" "\\1" text "${text}")
  string(REGEX REPLACE " {[ \n]([^#])" "{\\1" text "${text}")
  string(REGEX REPLACE "([a-z>]&) " "\\1" text "${text}")
  string(REPLACE " = " "=" text "${text}")
  string(REGEX REPLACE "std::(min|max|array|vector|u?int[0-9]+_t|size_t|function)" "\\1" text "${text}")
  string(REPLACE "inline constexpr" "constexpr" text "${text}")
  string(REPLACE ";\n}" ";}" text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(drop_repeated_includes variable)
  set(text "${${variable}}")
  string(REGEX MATCHALL "#include <[a-z_]+>\n" includes "${text}")
  list(REMOVE_DUPLICATES includes)
  string(REGEX REPLACE "#include <[a-z_]+>\n" "" text "${text}")
  list(SORT includes)
  list(JOIN includes "" includes)
  # They must follow the prelude's pragma.
  string(REPLACE "namespace landgrab::cxx20"
    "${includes}using namespace std;\nnamespace landgrab::cxx20" text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# Sets `result` to the text of `path`, with each of our includes expanded at its first mention.
function(expand path result)
  set_property(GLOBAL APPEND PROPERTY expanded ${path})
  file(READ ${path} text)
  string(REGEX REPLACE "#pragma once\n+" "" text "${text}")
  file(RELATIVE_PATH name ${project} ${path})
  if(name MATCHES "^src/.*\\.cpp$")
    # Definitions become inline, so that several files of one program may include the result.
    string(REGEX REPLACE "(\n|\n\\[\\[[^\n]*\\]\\] )([A-Za-z][A-Za-z0-9_:<>&*, ]*\\()" "\\1inline \\2"
      text "${text}")
  endif()
  if(root MATCHES "\\.cpp$" AND name MATCHES "^(src|export/common)/.*pp$")
    shorten(text)
    string(PREPEND text "\n// ${name}\n")
  endif()
  set(joined "")
  while(text MATCHES "#include \"([^\"]+)\"\n")
    set(directive "${CMAKE_MATCH_0}")
    set(included ${project}/export/common/${CMAKE_MATCH_1})
    if(NOT EXISTS ${included})
      set(included ${project}/src/${CMAKE_MATCH_1})
    endif()
    string(FIND "${text}" "${directive}" start)
    string(LENGTH "${directive}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${text}" 0 ${start} before)
    string(SUBSTRING "${text}" ${end} -1 text)
    string(APPEND joined "${before}")
    get_property(expanded GLOBAL PROPERTY expanded)
    if(NOT included IN_LIST expanded)
      expand(${included} inner)
      string(APPEND joined "${inner}")
    endif()
  endwhile()
  set(${result} "${joined}${text}" PARENT_SCOPE)
endfunction()

file(GLOB roots RELATIVE ${project}/export ${project}/export/*/*.?pp)
list(FILTER roots EXCLUDE REGEX "^common/")
set(entries "")
set(inputs "")
foreach(root ${roots})
  set_property(GLOBAL PROPERTY expanded "")
  expand(${project}/export/${root} text)
  get_property(expanded GLOBAL PROPERTY expanded)
  list(APPEND inputs ${expanded})

  # C++17 lacks these. export/common/prelude.hpp has the replacements.
  string(REGEX REPLACE "#include <(bit|span)>\n" "" text "${text}")
  string(REGEX REPLACE "std::(span|popcount|countr_zero|countl_zero|bit_floor)" "cxx20::\\1"
    text "${text}")
  string(REGEX REPLACE "\\(const Cell&, ?const Cell&\\) ?= ?default;"
    "(const Cell& a, const Cell& b) { return a.x == b.x && a.y == b.y; }" text "${text}")
  if(root MATCHES "\\.cpp$")
    drop_repeated_includes(text)
  endif()
  string(REPLACE "@version@" ${version} text "${text}")
  string(REGEX REPLACE "\n\n\n+" "\n\n" text "${text}")

  cmake_path(GET root PARENT_PATH game)
  cmake_path(GET root STEM name)
  string(APPEND entries "{\"${game}\", \"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${output} "${entries}")

list(PREPEND inputs ${output}:)
list(TRANSFORM inputs REPLACE " " "\\\\ ")
list(JOIN inputs " " rule)
file(WRITE ${output}.d "${rule}\n")
