# Copies `headers` so that they include one another as <landgrab/core/...>. A user's own core/ or
# match/ then cannot be taken for ours.

file(REMOVE_RECURSE ${to})
foreach(header ${headers})
  file(READ ${from}/${header} text)
  string(REGEX REPLACE "#include \"([^\"]+)\"" "#include <landgrab/\\1>" text "${text}")
  file(WRITE ${to}/${header} "${text}")
endforeach()
