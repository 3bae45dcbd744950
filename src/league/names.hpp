// The names of bots, teams, deadlines and gradings.

#pragma once

#include <string>
#include <string_view>

namespace landgrab {

/// The name in Unicode's composed form. Throws InputError unless it is allowed: it also has to name
/// a folder. `what` is "name" or "team", for the message.
std::string checked_name(std::string_view what, std::string_view name);

/// Any text as an allowed name, with `_` for each character that a name may not hold. Empty if it
/// has no letter or digit.
std::string allowed_name(std::string_view text);

/// Equal for names that differ only in letter case or Unicode form.
std::string name_key(std::string_view name);

/// Equal also for names that differ in accents, spaces or punctuation, as file names do.
std::string loose_name_key(std::string_view name);

}  // namespace landgrab
