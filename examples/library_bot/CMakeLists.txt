# A project of its own: copy this folder anywhere, once landgrab is installed.
cmake_minimum_required(VERSION 3.25)
project(library_bot LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(landgrab 0.1 REQUIRED)
add_executable(library_bot library_bot.cpp)
target_link_libraries(library_bot PRIVATE landgrab::landgrab)
