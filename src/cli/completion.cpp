// Each shell's script only asks the program, which knows its own commands, flags and bots.

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab::cli {
namespace {

constexpr std::array<std::string_view, 3> completion_scripts{
    R"sh(_landgrab() {
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" completion --line="${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
  # Where = ends a word, bash replaces only what follows it.
  if [[ ${COMP_WORDBREAKS-=} == *=* ]]; then COMPREPLY=("${COMPREPLY[@]#--*=}"); fi
}
complete -o default -F _landgrab landgrab
)sh",
    R"sh(#compdef landgrab
_landgrab() {
  compadd -- ${(f)"$(${~words[1]} completion --line="$words[1,CURRENT-1] $PREFIX" 2>/dev/null)"} || _files
}
if [[ $funcstack[1] == _landgrab ]]; then _landgrab; else compdef _landgrab landgrab; fi
)sh",
    R"sh(complete -c landgrab -a '(landgrab completion --line=(commandline -cp) 2>/dev/null)'
)sh"};

using Words = std::vector<std::string>;

/// What has been typed of a command, without the word that is being completed.
class PartialCommand {
 public:
  PartialCommand(const CLI::App& command, std::span<const std::string> words) : command_(command) {
    for (const std::string& word : words) {
      if (word.starts_with('-')) {
        // "--flag=value" is no option's name, so it leaves no flag waiting for a value.
        flag_ = command.get_option_no_throw(word.size() > 2 && word[1] != '-' ? '-' + word : word);
        if (flag_ != nullptr && flag_->get_items_expected_max() == 0) flag_ = nullptr;
      } else if (flag_ == nullptr) {
        positionals_.push_back(word);
      } else if (!flag_->get_allow_extra_args()) {
        flag_ = nullptr;
      }
    }
  }

  Words flags() const {
    Words flags;
    for (const CLI::Option* option : command_.get_options()) {
      if (option->get_group().empty() || is_of_another_game(*option)) continue;
      for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    }
    return flags;
  }

  /// None where a file is due.
  Words values() const {
    const CLI::Option* option = flag_ != nullptr ? flag_ : next_positional();
    if (option == nullptr) return {};
    const std::string kind = option->get_positional() && option->get_type_name().empty()
                                 ? option->get_name()
                                 : option->get_type_name();
    Words values;
    if (kind == "GAME") {
      for (const AnyGame* known : all_games()) values.emplace_back(known->info().name);
    } else if (kind.find('|') != std::string::npos) {
      for (const std::string_view choice : split(kind, '|')) values.emplace_back(choice);
    } else if (game() != nullptr && (kind == "BOT" || option->get_positional())) {
      for (const BotInfo& bot : game()->bots()) values.push_back(bot.name);
    }
    return values;
  }

 private:
  const AnyGame* game() const {
    for (const AnyGame* known : all_games()) {
      if (!positionals_.empty() && known->info().name == positionals_[0]) return known;
    }
    return nullptr;
  }

  bool is_of_another_game(const CLI::Option& option) const {
    return game() != nullptr && std::ranges::any_of(all_games(), [&](const AnyGame* other) {
             return other != game() && option.get_group() == GameFlags::group_of(*other);
           });
  }

  const CLI::Option* next_positional() const {
    auto left = std::ssize(positionals_);
    for (const CLI::Option* option : command_.get_options()) {
      if (option->get_positional() && (left -= option->get_items_expected_max()) < 0) return option;
    }
    return nullptr;
  }

  const CLI::App& command_;
  const CLI::Option* flag_ = nullptr;
  Words positionals_;
};

struct Completion {
  void declare(CLI::App& app) {
    program = app.get_parent();
    add_text_flag(app, "SHELL", shell, shells.range(), "whose script to print");
    add_text_flag(app, "--line", line, "TEXT", "completes its last word")->group("");
  }

  void run() const {
    if (line) return complete(*line);
    if (!shell) throw InputError("name a shell: {}", shells.range());
    print(completion_scripts[static_cast<std::size_t>(shells.parse(*shell))]);
  }

  void complete(std::string_view text) const {
    const std::size_t end = text.find_last_of(" \t") + 1;
    const std::string_view begun = text.substr(end);
    Words words;
    for (text = text.substr(0, end); !trimmed(text).empty();) words.emplace_back(take_word(text));

    // "--flag=va" is completed as "--flag va" would be.
    const std::string flag(begun.starts_with("--") ? begun.substr(0, begun.find('=') + 1) : "");
    if (!flag.empty()) words.push_back(flag.substr(0, flag.size() - 1));

    for (const std::string& offer : offers_after(words, flag.empty() && begun.starts_with('-'))) {
      if ((flag + offer).starts_with(begun)) print(flag + offer + '\n');
    }
  }

  Words offers_after(std::span<const std::string> words, bool wants_flags) const {
    if (words.empty()) return {};
    const CLI::App* command = program;
    for (words = words.subspan(1); !command->get_subcommands({}).empty();
         words = words.subspan(1)) {
      Words names;
      for (const CLI::App* inner : command->get_subcommands({})) names.push_back(inner->get_name());
      if (words.empty()) return names;
      if (std::ranges::count(names, words[0]) == 0) return {};
      command = command->get_subcommand(words[0]);
    }
    declare_flags(*command);
    const PartialCommand typed(*command, words);
    return wants_flags ? typed.flags() : typed.values();
  }

  Parameter shells = Parameter::choice("the shell", {"bash", "zsh", "fish"}, "");
  const CLI::App* program = nullptr;
  std::optional<std::string> shell;
  std::optional<std::string> line;
};

void add_completion(CLI::App& program) {
  add_command<Completion>(program, "completion", "Print a shell's script for tab completion",
                          "  source <(landgrab completion bash)\n"
                          "  landgrab completion fish | source");
}

const Registration completion_registration(170, add_completion);

}  // namespace
}  // namespace landgrab::cli
