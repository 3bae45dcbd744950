// Calls into a C library that is loaded only when it is first needed. Most commands never
// draw a picture, unpack a zip or open a database, and loading those libraries would double their
// start-up time.

#pragma once

namespace landgrab {

/// Loads the shared library if need be, and returns the address of one of its functions. Throws
/// std::runtime_error, which names the library.
void* deferred_function(const char* library, const char* name);

}  // namespace landgrab

/// Use it as `LANDGRAB_DEFERRED(LANDGRAB_CAIRO, cairo_fill)(arguments)`. The build defines the
/// libraries' file names. Without LANDGRAB_DEFER_LIBRARIES, they are linked in the usual way.
#ifdef LANDGRAB_DEFER_LIBRARIES
#define LANDGRAB_DEFERRED(library, function)                             \
  ([] {                                                                  \
    static const auto address = reinterpret_cast<decltype(&(function))>( \
        ::landgrab::deferred_function(library, #function));              \
    return address;                                                      \
  }())
#else
#define LANDGRAB_DEFERRED(library, function) (function)
#endif
