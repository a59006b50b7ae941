#include "read/latex/conditions.h"

#include <string>

#include "read/latex/tokens.h"
#include "text/strings.h"

namespace benchlint::latex {
namespace {

// \iff is an arrow, and one with arguments, such as \ifthenelse, has no \fi.
bool opens_condition(std::string_view token, std::string_view rest) {
  return token.starts_with("\\if") && token != "\\iff" &&
         (!rest.starts_with('{') || token == "\\iffalse" || token == "\\iftrue");
}

bool is_false(std::string_view token, std::string_view rest, const Macros& macros) {
  // "\if0" compares the 0 with what comes next.
  if (token == "\\if") return trim(rest.substr(0, 2)).starts_with('0') && !trim(rest.substr(0, 3)).starts_with("00");
  const auto found = macros.find(token);
  return (found == macros.end() ? token : found->second.body) == "\\iffalse";
}

void skip_branch(std::string_view& rest) {
  for (std::size_t depth = 0; !rest.empty();) {
    const std::string_view token = take_token(rest);
    if (opens_condition(token, rest)) ++depth;
    if (depth == 0 && (token == "\\else" || token == "\\fi")) return;
    if (token == "\\fi") --depth;
  }
}

}  // namespace

bool skip_condition(std::string_view token, std::string_view& rest, const Macros& macros) {
  const bool opens = opens_condition(token, rest);
  if (token == "\\else" || (opens && is_false(token, rest, macros))) skip_branch(rest);
  return opens || token == "\\else" || token == "\\fi";
}

bool set_condition(std::string_view token, std::string_view& rest, Macros& macros) {
  if (token == "\\newif" || token == "\\let") {
    const std::string_view name = take_argument(rest);
    if (!name.starts_with("\\if")) return true;
    if (rest.starts_with('=')) rest.remove_prefix(1);
    macros[name] = {token == "\\let" ? take_argument(rest) : "\\iffalse"};
    return true;
  }
  const std::string_view value = token.ends_with("true") ? "true" : token.ends_with("false") ? "false" : "";
  if (value.empty()) return false;
  const auto found = macros.find("\\if" + std::string(token.substr(1, token.size() - value.size() - 1)));
  if (found != macros.end()) found->second.body = value == "true" ? "\\iftrue" : "\\iffalse";
  return found != macros.end();
}

}  // namespace benchlint::latex
