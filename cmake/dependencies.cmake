# The libraries, from Debian or conda-forge. scripts/packages.sh names their packages.

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
# Only headers are needed, and conda-forge ships those without Boost's CMake files.
find_path(BOOST_INCLUDE_DIR boost/math/distributions.hpp REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

find_package(PkgConfig REQUIRED)
set(c_libraries libarchive libcrypto libutf8proc sqlite3)
if(NOT LANDGRAB_PLAIN_POSIX)
  list(APPEND c_libraries libseccomp)
endif()
pkg_check_modules(c_libraries REQUIRED IMPORTED_TARGET ${c_libraries})
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo fontconfig)

# Debian has cpp-httplib as a library for pkg-config, and conda-forge as one header. Its CMake package
# would also ask for Brotli and TLS, which the server does not use.
pkg_check_modules(httplib IMPORTED_TARGET cpp-httplib)
if(httplib_FOUND)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
else()
  find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)
  add_library(httplib::httplib INTERFACE IMPORTED)
  target_include_directories(httplib::httplib INTERFACE ${HTTPLIB_INCLUDE_DIR})
endif()
