cmake_minimum_required(VERSION 3.25)
project(landgrab VERSION 0.1.0 LANGUAGES CXX)

option(LANDGRAB_TESTS "Build the tests" OFF)
option(LANDGRAB_BENCHMARKS "Build the benchmarks, which need OpenCV as a peer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# A fused multiply-add would round moves differently from one machine to the next.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

include(cmake/sources.cmake)
add_subdirectory(src)
if(LANDGRAB_TESTS OR LANDGRAB_BENCHMARKS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(LANDGRAB_BENCHMARKS)
  add_subdirectory(bench)
endif()
