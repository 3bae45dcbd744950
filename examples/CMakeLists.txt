# They stand alone, and are built here so that the tests can play them.
add_executable(bttc_bot bttc_bot.cpp)
add_executable(voronoi_bot voronoi_bot.cpp)
set_target_properties(bttc_bot voronoi_bot PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
