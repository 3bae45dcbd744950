# Copies `headers` so that they include one another as <landgrab/core/...>. A user's own core/ or
# match/ then cannot be taken for ours. Then adds the released names, from compat/released.txt.

cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE ${to})
foreach(header ${headers})
  file(READ ${from}/${header} text)
  string(REGEX REPLACE "#include \"([^\"]+)\"" "#include <landgrab/\\1>" text "${text}")
  file(WRITE ${to}/${header} "${text}")
endforeach()

file(STRINGS ${from}/compat/released.txt rows REGEX "^[a-z]")
foreach(row IN LISTS rows)
  string(REPLACE " " ";" words "${row}")
  list(POP_FRONT words released)
  set(declarer ${released})
  if(NOT released IN_LIST headers)
    list(GET words 0 declarer)
    file(WRITE ${to}/${released} "// This header has moved.\n#pragma once\n\n")
  endif()
  file(STRINGS ${from}/${declarer} namespace REGEX "^namespace landgrab" LIMIT_COUNT 1)

  # An alias goes beside the new name, so that every header that includes that one has it too.
  foreach(word IN LISTS words)
    if(word MATCHES "^([A-Z].*)=(.*)$")
      file(APPEND ${to}/${declarer} "${namespace} using ${CMAKE_MATCH_1} = ${CMAKE_MATCH_2}; }\n")
    elseif(word MATCHES "^(.*)=(.*)$")
      file(APPEND ${to}/${declarer}
        "${namespace} inline constexpr auto& ${CMAKE_MATCH_1} = ${CMAKE_MATCH_2}; }\n")
    else()
      file(APPEND ${to}/${released} "#include <landgrab/${word}>\n")
    endif()
  endforeach()
endforeach()
