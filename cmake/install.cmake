# What `cmake --install` puts in place, and the .deb that `cpack` makes of it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(staged ${PROJECT_BINARY_DIR}/staged)
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS landgrab)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR}
  REGEX "/(__pycache__|build|examples/CMakeLists.txt)$" EXCLUDE)

# The program writes its own man page and completion scripts.
add_custom_command(OUTPUT ${staged}/landgrab.1.gz DEPENDS landgrab VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${staged}
  COMMAND landgrab completion bash > ${staged}/landgrab
  COMMAND landgrab completion zsh > ${staged}/_landgrab
  COMMAND landgrab completion fish > ${staged}/landgrab.fish
  COMMAND landgrab manual > ${staged}/landgrab.1
  COMMAND gzip -9nf ${staged}/landgrab.1)
add_custom_target(staged_manual ALL DEPENDS ${staged}/landgrab.1.gz)
install(FILES ${staged}/landgrab.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${staged}/landgrab DESTINATION ${data}/bash-completion/completions)
install(FILES ${staged}/landgrab.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES ${staged}/_landgrab DESTINATION ${data}/zsh/vendor-completions)

# The public headers, which docs/library.md lists. Those that they include are installed too.
set(public_headers
  arena/store/run_reader.hpp bots/bttc/reach.hpp bttc/game.hpp bttc/protocol.hpp bttc/rollout.hpp
  bttc/state.hpp bttc/timeline.hpp catalog/catalog.hpp core/bot.hpp match/bot_program.hpp
  match/result.hpp replay/position.hpp replay/replay_reader.hpp replay/replay_writer.hpp
  voronoi/game.hpp voronoi/protocol.hpp voronoi/search/search_state.hpp voronoi/state.hpp)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS src/*.hpp)
add_custom_command(OUTPUT ${staged}/include/landgrab/core/game.hpp VERBATIM
  DEPENDS ${headers} cmake/stage_headers.cmake
  COMMAND ${CMAKE_COMMAND} "-Dheaders=${public_headers}" -Dfrom=${PROJECT_SOURCE_DIR}/src
    -Dto=${staged}/include/landgrab -P ${PROJECT_SOURCE_DIR}/cmake/stage_headers.cmake)
add_custom_target(staged_headers ALL DEPENDS ${staged}/include/landgrab/core/game.hpp)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/landgrab)
install(DIRECTORY ${staged}/include/landgrab TYPE INCLUDE)
install(TARGETS landgrab_library EXPORT landgrab INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT landgrab NAMESPACE landgrab:: FILE landgrab-targets.cmake DESTINATION ${package})
configure_file(cmake/landgrab-config.cmake.in ${staged}/landgrab-config.cmake @ONLY)
write_basic_package_version_file(${staged}/landgrab-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES ${staged}/landgrab-config.cmake ${staged}/landgrab-config-version.cmake
  DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The landgrab authors")
set(CPACK_PACKAGE_DESCRIPTION
  "It referees Voronoi and Back to the Code, plays bots in any language, runs
tournaments and shows replays. It comes with its C++ library.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, fonts-dejavu-core, python3-numpy, python3-shapely, \
libarchive-dev, libfmt-dev, libhwy-dev, libseccomp-dev, libsimdjson-dev, libsqlite3-dev, libssl-dev, \
libutf8proc-dev, nlohmann-json3-dev, pkgconf, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, python3-distributed")
include(CPack)
