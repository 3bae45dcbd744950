# The libraries, from Debian or conda-forge. scripts/packages.sh names their packages.

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
# Only headers are needed, and conda-forge ships those without Boost's CMake files.
find_path(BOOST_INCLUDE_DIR boost/beast.hpp REQUIRED)
# Used as headers too, since each shared library slows every start of the program.
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

find_package(PkgConfig REQUIRED)
set(occasional_libraries libcrypto libzip sqlite3)
if(NOT LANDGRAB_PLAIN_POSIX)
  list(APPEND occasional_libraries libseccomp)
endif()
set(c_libraries libutf8proc)
if(NOT LANDGRAB_DEFER_LIBRARIES)
  list(APPEND c_libraries ${occasional_libraries})
endif()
pkg_check_modules(c_libraries REQUIRED IMPORTED_TARGET ${c_libraries})

# Lets `target` call a library through process/deferred_library.hpp, as LANDGRAB_<PACKAGE>.
function(landgrab_defer_library target package)
  pkg_check_modules(${package} REQUIRED ${package})
  # The name with the ABI's version, such as libzip.so.4, is the one that users' machines have.
  list(GET ${package}_LINK_LIBRARIES 0 link)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${link} OUTPUT_VARIABLE headers
    COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" ignored "${headers}")
  string(TOUPPER ${package} name)
  target_compile_definitions(${target} PRIVATE
    LANDGRAB_DEFER_LIBRARIES LANDGRAB_${name}="${CMAKE_MATCH_1}")
  target_include_directories(${target} SYSTEM PRIVATE ${${package}_INCLUDE_DIRS})
  set_property(GLOBAL APPEND PROPERTY deferred_libraries ${link})
endfunction()
