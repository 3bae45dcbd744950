cmake_minimum_required(VERSION 3.25)
project(released_api LANGUAGES CXX)

find_package(landgrab 0.1 REQUIRED)

file(GLOB_RECURSE headers RELATIVE ${prefix}/include ${prefix}/include/landgrab/*.hpp)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
file(WRITE ${PROJECT_BINARY_DIR}/every_header.cpp ${headers})

add_executable(released_api main.cpp ${PROJECT_BINARY_DIR}/every_header.cpp)
target_include_directories(released_api PRIVATE ..)
target_link_libraries(released_api PRIVATE landgrab::landgrab)
