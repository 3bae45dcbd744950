# The libraries, from Debian or conda-forge. scripts/packages.sh names their packages.

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(simdjson REQUIRED)
find_package(SQLite3 3.33 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
# Only headers are needed, and conda-forge ships those without Boost's CMake files.
find_path(BOOST_INCLUDE_DIR boost/math/distributions/students_t.hpp REQUIRED)

find_package(PkgConfig REQUIRED)
set(c_libraries libutf8proc libzip)
if(NOT LANDGRAB_PLAIN_POSIX)
  list(APPEND c_libraries libseccomp)
endif()
pkg_check_modules(c_libraries REQUIRED IMPORTED_TARGET ${c_libraries})
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)

# Debian describes cpp-httplib to pkg-config alone, and conda-forge to CMake alone.
find_package(httplib QUIET CONFIG)
if(NOT httplib_FOUND)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
endif()
