# They stand alone, and are built here so that the tests can play them.
add_executable(bttc_bot bttc_bot.cpp)
add_executable(voronoi_bot voronoi_bot.cpp)
set_target_properties(bttc_bot voronoi_bot PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# For the linter alone. The tests build this one as users do, against an installation.
add_library(library_bot OBJECT EXCLUDE_FROM_ALL library_bot/library_bot.cpp)
target_include_directories(library_bot SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/staged/include)
