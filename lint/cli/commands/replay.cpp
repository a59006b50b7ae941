#include "run/replay.h"

#include <fmt/core.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/request.h"
#include "system/failure.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr unsigned usual_commits = 50;
constexpr unsigned most_commits = 10'000'000;

void show_replay_progress(std::size_t done, std::size_t all, std::string_view commit) {
  constexpr std::size_t width = 20;
  show_progress(fmt::format("[{:<{}}] {} of {}  {}", std::string(done * width / all, '#'), width, grouped(done + 1),
                            grouped(all), commit));
}

ReplayRequest replay_request_from(const Arguments& arguments) {
  if (arguments.has("last") && arguments.has("since"))
    throw Failure("--last and --since both choose the commits; give one of them");
  ReplayRequest request{.gate = request_from(arguments),
                        .is_day_fixed = arguments.has("today"),
                        .last = arguments.number("last", 1, most_commits, usual_commits),
                        .progress = show_replay_progress};
  if (arguments.has("since")) request.since = arguments.value("since");
  refuse_standard_input(request.gate, "replay");
  request.gate.change.reset();
  request.gate.inputs.progress = nullptr;
  return request;
}

Exit run_replay(const Arguments& arguments) {
  const Replay result = replay(replay_request_from(arguments));
  const Presentation presentation{wants_colour(arguments), arguments.has("all")};
  print(arguments.value("format") == "json" ? write_replay_json(result) : write_replay_text(result, presentation));
  if (!result.commits.empty() && result.count(ReplayedCommit::Outcome::unchecked) == result.commits.size())
    throw Failure("no commit could be checked: " + result.commits.front().failure);
  return Exit::passed;
}

}  // namespace

Command replay_command() {
  return {
      .name = "replay",
      .summary = "Say what the gate would have said of past commits",
      .details =
          "Each commit is checked as a change to its first parent, as of its own date, by the config, schemas\n"
          "and verdicts that you have now. Nothing is written, and the exit code is 0 whatever is found.",
      .operands = {"[PATH...]", 0, Operands::any},
      .options = all_of({
          {{"last", "N", "Replay the last N commits; default: 50"},
           {"since", "REV", "Replay every commit after the merge base with REV"},
           {"format", "FORMAT", "The report on standard output; default: text", {"text", "json"}},
           {"all", "", "Show every finding of a commit as text, not only the worst three"},
           colour_option(),
           {"fail-on",
            "LEVEL",
            "Count a commit as stopped from this level up; default: error",
            {"error", "warning", "note", "never"}}},
          checking_options(),
          reading_options(),
      }),
      .examples =
          {
              {"replay", "See which of the last 50 commits the gate would have stopped"},
              {"replay --since v1.0 --config strict.toml", "Try another config on every commit since a tag"},
          },
      .run = run_replay,
  };
}

}  // namespace benchlint
