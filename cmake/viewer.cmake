# The page, which is always built in, and two optional parts: pictures and the server. Without their
# libraries, those only say what to install. Included from src/, after the arena.

set(viewer ${PROJECT_SOURCE_DIR}/viewer)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${viewer} ${viewer}/src/*.js ${viewer}/style/*.css)
set(entries "")
foreach(file page.html ${files})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${viewer}/${file})
  file(READ ${viewer}/${file} text)
  string(APPEND entries "{\"${file}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/viewer.inc CONTENT "@entries@" @ONLY)
# So that an edit of the page compiles one small file.
set_source_files_properties(show/viewer_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

find_package(PkgConfig ${need})
if(PKG_CONFIG_FOUND)
  pkg_check_modules(cairo ${need} IMPORTED_TARGET cairo)
  pkg_check_modules(httplib ${need} IMPORTED_TARGET cpp-httplib)
endif()

if(cairo_FOUND)
  # Apart from the library, so that what is built on that needs no cairo.
  add_library(landgrab_pictures STATIC)
  landgrab_add_folders(landgrab_pictures show/pictures)
  target_link_libraries(landgrab_pictures PRIVATE landgrab::landgrab PkgConfig::cairo)
  target_link_libraries(landgrab PRIVATE landgrab_pictures)
else()
  message(WARNING "Building without pictures and videos. They need libcairo2-dev and pkgconf.")
  target_compile_definitions(landgrab PRIVATE LANDGRAB_WITHOUT_PICTURES)
endif()

if(httplib_FOUND AND has_arena)
  # A library of its own, because httplib's flags concern no other folder.
  add_library(landgrab_server STATIC)
  landgrab_add_folders(landgrab_server serve)
  target_link_libraries(landgrab_server PRIVATE landgrab::landgrab PkgConfig::httplib ZLIB::ZLIB)
  target_link_libraries(landgrab PRIVATE landgrab_server)
else()
  message(WARNING "Building without serve. It needs libcpp-httplib-dev, pkgconf and the arena.")
  target_compile_definitions(landgrab PRIVATE LANDGRAB_WITHOUT_SERVER)
endif()
