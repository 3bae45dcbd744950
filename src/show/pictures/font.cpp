#include "show/pictures/font.hpp"

#include <fontconfig/fontconfig.h>

#include <filesystem>
#include <mutex>

namespace landgrab {

void choose_font() {
#ifdef LANDGRAB_FONT_FOLDER
  static std::once_flag once;
  std::call_once(once, [] {
    const auto folder =
        std::filesystem::canonical("/proc/self/exe").parent_path() / LANDGRAB_FONT_FOLDER;
    FcConfig* config = FcConfigCreate();
    FcConfigAppFontAddDir(config, reinterpret_cast<const FcChar8*>(folder.c_str()));
    FcConfigSetCurrent(config);
    FcConfigDestroy(config);
  });
#endif
}

}  // namespace landgrab
