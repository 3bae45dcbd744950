#pragma once

namespace landgrab {

/// Makes cairo use the font that was installed with the program, if this build has one. The
/// system's fonts are used otherwise. Call it before any text is drawn.
void choose_font();

}  // namespace landgrab
