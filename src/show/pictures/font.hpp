#pragma once

namespace landgrab {

/// Makes cairo use the font that came with the program, in a build that has one, such as the wheel.
/// Other builds use the system's fonts. Call it before any text is drawn.
void use_bundled_font();

}  // namespace landgrab
