# Ships the starter bots of examples/ inside the program, for `landgrab new`.

set(entries "")
foreach(starter "bttc python bot.py" "bttc cpp bot.cpp" "voronoi python player.py" "voronoi cpp bot.cpp")
  string(REPLACE " " ";" words ${starter})
  list(POP_FRONT words game language file)
  set(path ${PROJECT_SOURCE_DIR}/examples/${game}_${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  # The command in its first comment is for the checkout.
  string(REGEX REPLACE "(landgrab play [a-z]+) [^\n]*" "\\1 ." text "${text}")
  string(APPEND entries "Starter{\"${game}\", \"${language}\", \"${file}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/starters.inc CONTENT "@entries@" @ONLY)
