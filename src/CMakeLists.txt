add_library(landgrab_library STATIC)
add_library(landgrab::landgrab ALIAS landgrab_library)
set_target_properties(landgrab_library PROPERTIES
  OUTPUT_NAME landgrab EXPORT_NAME landgrab POSITION_INDEPENDENT_CODE ON)
target_compile_features(landgrab_library PUBLIC cxx_std_20)
# It also goes into the Python module, which should not cost it any inlining.
target_compile_options(landgrab_library PRIVATE -fno-semantic-interposition)
target_include_directories(landgrab_library PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(landgrab_library
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE hwy::hwy ZLIB::ZLIB)

landgrab_add_folders(landgrab_library
  core voronoi bttc process match bots/voronoi bots/bttc show catalog)

landgrab_embed(class_host match/class_host.py)

# The kernel needs vectors of a fixed size and at least 128 bits. Highway distrusts its emulation of
# those under GCC before 12.3; the property tests hold it equal to the slow twin.
target_compile_definitions(landgrab_library PRIVATE
  LANDGRAB_VERSION="${PROJECT_VERSION}"
  HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# They include themselves once for each instruction set.
set_source_files_properties(voronoi/survey.cpp voronoi/territory_bytes.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(landgrab)
landgrab_add_folders(landgrab cli)
target_link_libraries(landgrab PRIVATE landgrab::landgrab CLI11::CLI11)

include(${PROJECT_SOURCE_DIR}/cmake/arena.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/viewer.cmake)
