# The slow twins and the readers of recorded games, which the benchmarks use too.
add_library(landgrab_test_support STATIC)
landgrab_add_folders(landgrab_test_support support)
target_include_directories(landgrab_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(landgrab_test_support PUBLIC landgrab::landgrab)
target_compile_definitions(landgrab_test_support PRIVATE
  LANDGRAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(LANDGRAB_TESTS)
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  add_executable(landgrab_tests main.cpp)
  # The folders mirror those of src/. The games are one unit, and all the rest another.
  file(GLOB games CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/bots bots/*)
  file(GLOB others CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
  list(REMOVE_ITEM others bots fuzz support ${games})
  list(FILTER others EXCLUDE REGEX "\\.")
  landgrab_add_unit(landgrab_tests games bots ${games})
  landgrab_add_unit(landgrab_tests others ${others})
  # Their time goes in the library and the twins, and optimising them would take longer.
  target_compile_options(landgrab_tests PRIVATE -O0)
  if(LINUX)
    # The linker keeps its first copy of an inline function, which must be the optimised one.
    target_link_options(landgrab_tests PRIVATE
      LINKER:--whole-archive,$<TARGET_FILE:landgrab_library>,--no-whole-archive)
  endif()
  target_link_libraries(landgrab_tests PRIVATE landgrab_test_support GTest::gmock rapidcheck)
  landgrab_precompile(landgrab_tests <gmock/gmock.h> <rapidcheck.h>)
  add_test(NAME landgrab_tests COMMAND landgrab_tests)
endif()
