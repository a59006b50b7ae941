#pragma once

#include <string_view>

#include "read/latex/inline_text.h"

namespace benchlint::latex {

// After a token such as \iffalse, \else or \fi, takes the text that TeX would pass over. A condition that `macros` does
// not make false is true. Returns false for any other token.
bool skip_condition(std::string_view token, std::string_view& rest, const Macros& macros);

// Notes what \newif\ifdraft, \drafttrue or \let\ifdraft\iffalse does. Returns false for any other token.
bool set_condition(std::string_view token, std::string_view& rest, Macros& macros);

}  // namespace benchlint::latex
