#include "cli/parser/parse.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "system/failure.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

std::string flag_of(const Option& option) {
  return "--" + std::string(option.name);
}

[[noreturn]] void lacks_value(const Option& option) {
  const std::string wanted = option.choices.empty() ? std::string(option.value) : listed(option.choices, "or");
  throw Failure(fmt::format("{} needs a value: {}", flag_of(option), wanted));
}

[[noreturn]] void unknown_option(const Command& command, const std::string& path, std::string_view word) {
  std::vector<std::string> flags{"--help"};
  for (const Option& option : command.options) flags.push_back(flag_of(option));
  word = word.substr(0, word.find('='));
  const std::string nearest = did_you_mean(word, flags);
  throw Failure(fmt::format("unknown option {}{}", in_quotes(word),
                            !nearest.empty() ? nearest : fmt::format("; see `benchlint {} --help`", path)));
}

const Option* option_in(const Command& command, std::string_view word) {
  const std::string_view flag = word.substr(0, word.find('='));
  const auto found = std::find_if(command.options.begin(), command.options.end(),
                                  [&](const Option& option) { return flag_of(option) == flag; });
  return found == command.options.end() ? nullptr : &*found;
}

void check_value(const Command& command, const Option& option, const std::string& value, bool is_joined) {
  // CLI11 takes whatever follows an option for its value, even another option.
  if (value.empty() || (!is_joined && (value == "--" || option_in(command, value) != nullptr))) lacks_value(option);
  if (option.choices.empty() || is_among(value, option.choices)) return;
  throw Failure(fmt::format("{} cannot be {}{}", flag_of(option), in_quotes(value), suggestion(value, option.choices)));
}

void declare(CLI::App& app, const Command& command, const Option& option, const std::vector<std::string>& words) {
  if (option.value.empty()) {
    app.add_flag(flag_of(option))->each([&](const std::string& value) {
      if (value != "true") throw Failure(flag_of(option) + " takes no value");
    });
    return;
  }
  CLI::Option* added = app.add_option(flag_of(option))->type_size(static_cast<int>(option.values))->expected(1);
  added->multi_option_policy(option.count == Option::Count::once ? CLI::MultiOptionPolicy::TakeLast
                                                                 : CLI::MultiOptionPolicy::TakeAll);
  if (option.count == Option::Count::list) {
    added->delimiter(',')->transform([](const std::string& value) { return std::string(trim(value)); });
  }
  added->each([&](const std::string& value) {
    check_value(command, option, value, is_among(flag_of(option) + '=' + value, words));
  });
}

// What CLI11 did not know is an operand, unless it looks like an option and comes before "--".
std::vector<std::string> operands_among(std::vector<std::string> rest, const Command& command,
                                        const std::string& path) {
  const auto dashes = std::find(rest.begin(), rest.end(), "--");
  for (auto word = rest.begin(); word != dashes; ++word) {
    const bool is_negative_number = word->size() > 1 && is_digit((*word)[1]);
    if (word->size() > 1 && word->starts_with('-') && !is_negative_number) unknown_option(command, path, *word);
  }
  if (dashes != rest.end()) rest.erase(dashes);
  return rest;
}

void check_operands(const Operands& wanted, const std::string& path, const std::vector<std::string>& given) {
  const std::string usage = fmt::format("usage: benchlint {} {}", path, wanted.usage);
  if (given.size() < wanted.least) throw Failure(fmt::format("an argument is missing; {}", trim(usage)));
  if (given.size() > wanted.most) {
    throw Failure(fmt::format("unexpected argument {}; {}", in_quotes(given[wanted.most]), trim(usage)));
  }
}

}  // namespace

Arguments parse_arguments(const Command& command, const std::string& path, const std::vector<std::string>& words) {
  CLI::App app;
  app.allow_extras();
  for (const Option& option : command.options) declare(app, command, option, words);
  // CLI11 would read "--config=" as "--config", and take the next word.
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    const Option* option = word->ends_with('=') ? option_in(command, *word) : nullptr;
    if (option != nullptr && *word == flag_of(*option) + '=') lacks_value(*option);
  }
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    // The words ran out, in the values of the last option.
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
      if (const Option* option = option_in(command, *word)) lacks_value(*option);
    }
    throw Failure(error.what());
  }

  Arguments arguments{.operands = operands_among(app.remaining(), command, path)};
  check_operands(command.operands, path, arguments.operands);
  for (const Option& option : command.options) {
    const CLI::Option& given = *app.get_option(flag_of(option));
    if (given.empty()) continue;
    arguments.options.emplace(option.name, option.value.empty() ? CLI::results_t() : given.reduced_results());
  }
  return arguments;
}

}  // namespace benchlint
