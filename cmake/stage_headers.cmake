# Copies `headers` and all that they include, so that they include one another as
# <landgrab/core/...>. A user's own core/ or match/ then cannot be taken for ours.

cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE ${to})
while(headers)
  list(POP_FRONT headers header)
  if(NOT EXISTS ${to}/${header})
    file(READ ${from}/${header} text)
    string(REGEX MATCHALL "#include \"[^\"]+" included "${text}")
    list(TRANSFORM included REPLACE "#include \"" "")
    list(APPEND headers ${included})
    string(REGEX REPLACE "#include \"([^\"]+)\"" "#include <landgrab/\\1>" text "${text}")
    file(WRITE ${to}/${header} "${text}")
  endif()
endwhile()
