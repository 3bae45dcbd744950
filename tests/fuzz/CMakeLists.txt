# Without LANDGRAB_FUZZERS nothing here is built, but the linter still reads it.
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL)
landgrab_add_unit(fuzz_targets fuzz .)
target_link_libraries(fuzz_targets PUBLIC landgrab::landgrab)

if(LANDGRAB_FUZZERS)
  add_custom_target(fuzzers)
  file(GLOB parsers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/seeds seeds/*)
  foreach(parser ${parsers})
    add_executable(fuzz_${parser})
    target_link_libraries(fuzz_${parser} PRIVATE fuzz_targets)
    target_link_options(fuzz_${parser} PRIVATE
      -fsanitize=fuzzer LINKER:--defsym=LLVMFuzzerTestOneInput=fuzz_${parser})
    add_dependencies(fuzzers fuzz_${parser})
  endforeach()
endif()
