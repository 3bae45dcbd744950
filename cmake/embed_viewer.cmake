# Ships the page's source inside the program, as the entries of a table.

set(viewer ${PROJECT_SOURCE_DIR}/viewer)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${viewer} ${viewer}/src/*.js)
# The shared style sheets come first, so that a folder's own can override them.
foreach(folder style src)
  file(GLOB_RECURSE styles CONFIGURE_DEPENDS RELATIVE ${viewer} ${viewer}/${folder}/*.css)
  list(APPEND files ${styles})
endforeach()
set(entries "")
foreach(file page.html ${files})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${viewer}/${file})
  file(READ ${viewer}/${file} text)
  string(APPEND entries "{\"${file}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/viewer.inc CONTENT "@entries@" @ONLY)
# So that an edit of the page compiles one small file.
set_source_files_properties(show/page/viewer_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
