#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/places.h"
#include "server/project.h"

namespace benchlint::lsp {

// Its arguments are a finding's ID and, if the editor has asked for one, the reason.
inline constexpr std::string_view accept_command = "benchlint.accept";
// Its argument is a finding's ID. It has the editor make the fix.
inline constexpr std::string_view fix_command = "benchlint.fix";

// What the editor has said that it can do.
struct Abilities {
  bool takes_literals = false;  // a code action may be more than a command
  bool applies_edits = false;
  bool watches_files = false;
};

// A WorkspaceEdit that makes a finding's fix. Throws ProtocolError if there is none.
std::string edit_that_fixes(const Run& run, const Finding& finding, const Places& places);

// A JSON array: for each finding on the lines of `selection`, its fix and the command that accepts it.
std::string code_actions(const Run& run, const std::vector<const Finding*>& findings, Span selection,
                         const Places& places, Abilities abilities);

// The findings, as reports show them, or their members, whose fingerprint starts with an ID.
std::vector<const Finding*> findings_with_id(const Report& report, std::string_view id);

// For an editor that can only offer a choice: what others gave for this rule, the most used first, and a stock reason.
std::vector<std::string> likely_reasons(const Report& report, const Rule& rule);

// Writes the verdict, as `benchlint triage accept` does. Throws Failure.
void accept(const Project& project, std::string_view id, const std::string& reason);

}  // namespace benchlint::lsp
