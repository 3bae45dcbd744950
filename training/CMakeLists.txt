# The games that train.py loads. They run on the library's own rules, bots and search.
add_library(landgrab_self_play MODULE bttc.cpp voronoi.cpp)
target_link_libraries(landgrab_self_play PRIVATE landgrab::landgrab)
set_target_properties(landgrab_self_play PROPERTIES
  PREFIX "" SUFFIX .so LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)
if(NOT LANDGRAB_TESTS)
  set_target_properties(landgrab_self_play PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
