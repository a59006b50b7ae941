#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/request.h"
#include "run/review.h"
#include "text/json_writer.h"

// The subcommands of `triage`, and what they share.
namespace benchlint {

Command triage_list_command();
Command triage_show_command();
Command triage_correct_command();
Command triage_answer_command(Answer answer);
Command triage_reopen_command();

// --rule, --severity, --file and --where.
std::vector<Option> narrowing_options();
// The options of `check` that decide which findings there are.
std::vector<Option> examining_options();
Option author_option();
std::string author_from(const Arguments& arguments);

// Checks these paths, as `check` would with the same options.
std::unique_ptr<Queue> queue_for(Arguments arguments, std::vector<std::string> paths);

// The item's finding or one of its members, as `list --format json` has it, into an object that the caller opens.
void write_item_members(JsonWriter& json, const Item& item, const Finding& finding);
// "accepted by Ada on 2026-10-03: it ran on its battery", of the verdict that stands or has lapsed; else "".
std::string verdict_remark(const Item& item);

// The ids of the rules that --rule names, itself or by family. None when it is not given.
std::vector<std::string> rules_named(const Arguments& arguments);
// The items that the narrowing options let through. Throws Failure for an unknown rule or field.
std::vector<Item> narrowed_queue(const Queue& queue, const Arguments& arguments);

}  // namespace benchlint
