#include "show/pictures/font.hpp"

#ifdef LANDGRAB_FONT_FILE
#include <fontconfig/fontconfig.h>

#include <mutex>

#include "process/platform.hpp"
#endif

namespace landgrab {

void use_bundled_font() {
#ifdef LANDGRAB_FONT_FILE
  // The font has no bold face, so its outlines are thickened.
  static constexpr const char* embolden = R"(<fontconfig><match target="font">
    <test target="pattern" name="weight" compare="more"><const>medium</const></test>
    <edit name="embolden"><bool>true</bool></edit></match></fontconfig>)";
  static std::once_flag once;
  std::call_once(once, [] {
    const auto file = platform::own_program().parent_path() / LANDGRAB_FONT_FILE;
    FcConfig* config = FcConfigCreate();
    FcConfigParseAndLoadFromMemory(config, reinterpret_cast<const FcChar8*>(embolden), FcTrue);
    FcConfigAppFontAddFile(config, reinterpret_cast<const FcChar8*>(file.c_str()));
    FcConfigSetCurrent(config);
    FcConfigDestroy(config);
  });
#endif
}

}  // namespace landgrab
