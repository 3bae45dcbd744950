# The arena is optional: without its libraries, its commands only say what to install.
# Included from src/, once both targets exist.

if(LANDGRAB_TESTS OR LANDGRAB_BENCHMARKS)
  set(need REQUIRED)
else()
  set(need QUIET)
endif()
find_package(SQLite3 3.33 ${need})
find_package(Boost ${need})
find_package(Eigen3 ${need} NO_MODULE)

if(NOT (SQLite3_FOUND AND Boost_FOUND AND Eigen3_FOUND
    AND EXISTS ${Boost_INCLUDE_DIRS}/boost/math/distributions/students_t.hpp))
  message(WARNING "Building without tournament, report, compare and tune. "
    "They need libsqlite3-dev, libboost-math-dev and libeigen3-dev.")
  set_source_files_properties(cli/arena_flags.cpp cli/compare.cpp cli/report.cpp cli/tournament.cpp
    cli/tune.cpp cli/worker.cpp PROPERTIES HEADER_FILE_ONLY ON)
  target_compile_definitions(landgrab PRIVATE LANDGRAB_WITHOUT_ARENA)
  set(has_arena OFF CACHE INTERNAL "")
  return()
endif()

set(has_arena ON CACHE INTERNAL "")
landgrab_add_folders(landgrab_library arena)
landgrab_embed(dask_driver arena/dask_driver.py)
target_link_libraries(landgrab_library PRIVATE
  SQLite::SQLite3 $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:Eigen3::Eigen>)
