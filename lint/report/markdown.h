#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "report/report.h"

// The parts of the Markdown report.
namespace benchlint {

// Shortened, and with nothing that would be markup, a mention or a link, in a table's cell or outside it.
std::string as_markdown_text(std::string_view raw);
std::string as_markdown_place(Place place);

// The section on the records that a change adds, in at most `room` bytes and a few closing sentences. "" for none.
std::string markdown_additions(const Report& report, bool all, std::size_t room);

}  // namespace benchlint
