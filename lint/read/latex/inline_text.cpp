#include "read/latex/inline_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "read/latex/conditions.h"
#include "read/latex/tokens.h"
#include "read/marked_text.h"
#include "read/rows.h"
#include "text/encoding.h"
#include "text/strings.h"

namespace benchlint::latex {
namespace {

template <class Value>
std::optional<Value> look_up(const std::map<std::string_view, Value>& table, std::string_view name) {
  const auto found = table.find(name);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string_view> symbol_of(std::string_view name) {
  // clang-format off
  static const std::map<std::string_view, std::string_view> symbols{
      {" ", " "}, {";", " "}, {":", " "}, {"\n", " "}, {"quad", " "}, {"qquad", " "},
      {"%", "%"}, {"&", "&"}, {"_", "_"}, {"#", "#"}, {"$", "$"}, {"{", "{"}, {"}", "}"},
      {"pm", "±"}, {"textpm", "±"}, {"times", "×"}, {"texttimes", "×"}, {"cdot", "·"}, {"sim", "~"}, {"approx", "≈"},
      {"textasciitilde", "~"}, {"le", "≤"}, {"leq", "≤"}, {"ge", "≥"}, {"geq", "≥"}, {"textless", "<"},
      {"textgreater", ">"}, {"mu", "µ"}, {"upmu", "µ"}, {"textmu", "µ"}, {"Delta", "Δ"}, {"sigma", "σ"}, {"infty", "∞"},
      {"uparrow", "↑"}, {"downarrow", "↓"}, {"to", "→"}, {"rightarrow", "→"}, {"dagger", "†"}, {"dag", "†"},
      {"ddagger", "‡"}, {"ddag", "‡"}, {"ast", "*"}, {"star", "*"}, {"checkmark", "✓"}, {"dots", "…"}, {"ldots", "…"},
      {"textendash", "–"}, {"textemdash", "—"}, {"textunderscore", "_"}, {"slash", "/"},
      {"textbar", "|"}, {"textquotesingle", "'"}, {"textquotedbl", "\""}, {"textasciicircum", "^"},
      {"textbackslash", "\\"}, {"cmark", "✓"}, {"Checkmark", "✓"}, {"CheckmarkBold", "✓"}, {"faCheck", "✓"},
      {"xmark", "✗"}, {"XSolid", "✗"}, {"XSolidBrush", "✗"}, {"faTimes", "✗"}, {"bullet", "•"}, {"textbullet", "•"},
      // The units of siunitx.
      {"nano", "n"}, {"micro", "µ"}, {"milli", "m"}, {"kilo", "k"}, {"mega", "M"}, {"giga", "G"}, {"tera", "T"},
      {"kibi", "Ki"}, {"mebi", "Mi"}, {"gibi", "Gi"}, {"second", "s"}, {"minute", "min"}, {"hour", "h"}, {"watt", "W"},
      {"joule", "J"}, {"byte", "B"}, {"hertz", "Hz"}, {"per", "/"}, {"percent", "%"}, {"us", "µs"},
  };
  // clang-format on
  return look_up(symbols, name);
}

// For a command that only styles, how many of its arguments are not shown. Any others are read as groups.
std::optional<int> unseen_arguments(std::string_view name) {
  // clang-format off
  static const std::map<std::string_view, int> counts{
      {"bf", 0}, {"it", 0}, {"em", 0}, {"tt", 0}, {"rm", 0}, {"sc", 0}, {"sf", 0}, {"bfseries", 0}, {"itshape", 0},
      {"scshape", 0}, {"ttfamily", 0}, {"boldmath", 0}, {"tiny", 0}, {"scriptsize", 0}, {"footnotesize", 0},
      {"small", 0}, {"normalsize", 0}, {"large", 0}, {"Large", 0}, {"scriptstyle", 0}, {"centering", 0},
      {"raggedright", 0}, {"raggedleft", 0}, {"arraybackslash", 0}, {"noindent", 0}, {"xspace", 0}, {"hfill", 0},
      {"strut", 0}, {"relax", 0}, {"left", 0}, {"right", 0}, {"item", 0}, {"makecell", 0}, {"shortstack", 0},
      {"thead", 0}, {"makebox", 0}, {"label", 1}, {"Block", 1}, {"fcolorbox", 2}, {"deleted", 1}, {"color", 1},
      {"cellcolor", 1}, {"rowcolor", 1}, {"textcolor", 1}, {"colorbox", 1}, {"hspace", 1}, {"vspace", 1},
      {"phantom", 1}, {"hphantom", 1}, {"vphantom", 1}, {"rotatebox", 1}, {"scalebox", 1}, {"raisebox", 1},
      {"parbox", 1}, {"includegraphics", 1}, {"SetCell", 1}, {"sisetup", 1}, {"end", 1}, {"rule", 2}, {"resizebox", 2},
      {"fontsize", 2}, {"selectfont", 0}, {"setlength", 2}, {"multirow", 2}, {"multicolumn", 2},
      {"multirowcell", 1}, {"protect", 0}, {"phantomsection", 0}, {"hypertarget", 1}, {"hyperlink", 1}, {"bigstrut", 0},
      {"par", 0}, {"displaystyle", 0}, {"footnotetext", 1},
  };
  // clang-format on
  return look_up(counts, name);
}

int arguments_of_environment(std::string_view name) {
  return name == "minipage" || name == "varwidth" || name == "array" ? 1 : arguments_of_table(name).value_or(0);
}

// pifont numbers its symbols as the font Zapf Dingbats does, whose order Unicode keeps from U+2701 on: 51 is ✓.
std::string dingbat(std::string_view digits) {
  unsigned code = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), code);
  if (code >= 172 && code <= 181) code += 20;  // circled digits, for which Unicode has only the later set there
  if (code >= 33 && code <= 126) return utf8_of(0x2700 + code - 32);
  return code >= 161 && code <= 254 ? utf8_of(0x2700 + code - 64) : "";
}

// The arguments of the macro whose text is being read.
struct MacroCall {
  std::vector<std::string_view> arguments;
  const MacroCall* caller = nullptr;  // that in whose text they stand
};

// As in "\kern-1.5pt" and "\hskip 2em".
void skip_length(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" +-.0123456789")));
  if (rest.size() >= 2 && is_letter(rest[0]) && is_letter(rest[1])) rest.remove_prefix(2);
}

class TextScan {
 public:
  TextScan(const Document& document, const Macros& macros, MarkedText& out, std::size_t& budget, std::size_t depth,
           const MacroCall* call)
      : document_(document), macros_(macros), out_(out), budget_(budget), depth_(depth), call_(call) {}

  void read(std::string_view rest) {
    constexpr std::size_t deepest = 12;
    if (depth_ > deepest || rest.size() > budget_) return;
    budget_ -= rest.size();
    while (!rest.empty()) {
      const std::string_view plain = rest.substr(0, rest.find_first_of("\\%{}$~^_&#"));
      // A macro's own text is no place for a fix, since other cells share it.
      if (!plain.empty())
        out_.add_spelled(replace_all(replace_all(plain, "---", "—"), "--", "–"), call_ == nullptr ? plain : "");
      rest.remove_prefix(plain.size());
      const std::string_view token = take_token(rest);
      if (token == "~" || token == "&") out_.add(" ");
      if (token == "^") out_.add_superscript(plain_of(take_argument(rest)));
      if (token == "_") subscript(take_argument(rest));
      if (token == "#") parameter(rest);
      if (token.size() > 1 && token[0] == '\\') command(token, rest);
    }
  }

 private:
  std::string plain_of(std::string_view source) {
    MarkedText inner(document_);
    TextScan(document_, macros_, inner, budget_, depth_ + 1, call_).read(source);
    return std::string(trim(inner.shown()));
  }
  void read_inner(std::string_view source, const MacroCall* call) {
    TextScan(document_, macros_, out_, budget_, depth_ + 1, call).read(source);
  }

  void command(std::string_view token, std::string_view& rest) {
    const std::string_view name = token.substr(1);
    if (skip_condition(token, rest, macros_)) return;
    if (const std::optional<Macro> macro = look_up(macros_, token)) return expand(*macro, rest);
    if (name == "\\" || name == "newline") {
      take_option(rest);
      return out_.add_line_break();
    }
    if (const std::optional<std::string_view> symbol = symbol_of(name)) {
      // TeX drops the space after a command. It matters only in "\mu s".
      if (*symbol == "µ") skip_blanks(rest);
      return out_.add(*symbol);
    }
    if (const std::optional<int> count = unseen_arguments(name)) return skip_arguments(rest, *count);
    if (contains(name, "cite")) return skip_arguments(rest, 1);
    if (name == "kern" || name == "hskip") return skip_length(rest);
    if (name == "textsubscript") return subscript(take_argument(rest));
    if (name == ",") return thin_space(rest);
    if (quantity(name, rest) || annotation(name, rest) || !is_letter(name[0])) return;
    if (name == "begin") return skip_arguments(rest, arguments_of_environment(take_argument(rest)));
    if (name == "ding") return out_.add(dingbat(plain_of(take_argument(rest))));
    if (name == "texorpdfstring") {
      read_inner(take_argument(rest), call_);
      return skip_arguments(rest, 1);
    }
    unknown_command(name, rest);
  }

  void expand(const Macro& macro, std::string_view& rest) {
    MacroCall call{.caller = call_};
    if (macro.has_option) call.arguments.push_back(take_option(rest).value_or(""));
    while (std::ssize(call.arguments) < macro.arguments && !rest.empty()) call.arguments.push_back(take_argument(rest));
    read_inner(macro.body, &call);
  }

  void parameter(std::string_view& rest) {
    if (call_ == nullptr || rest.empty() || !is_digit(rest[0])) return out_.add("#");
    const auto number = static_cast<std::size_t>(take_token(rest)[0] - '0');
    if (number >= 1 && number <= call_->arguments.size()) read_inner(call_->arguments[number - 1], call_->caller);
  }

  void subscript(std::string_view source) {
    const std::string text = plain_of(source);
    if (out_.add_as_remark(text)) return;
    const bool is_in_word =
        !text.empty() && !out_.shown().empty() && is_alphanumeric(text[0]) && is_alphanumeric(out_.shown().back());
    out_.add(is_in_word ? "_" + text : text);
  }

  // A command from another file may be a name, such as \ours. Beside a number, or with an argument, it is a style.
  void unknown_command(std::string_view name, std::string_view& rest) {
    if (!rest.starts_with("{}")) take_option(rest);
    std::string_view next = rest;
    skip_blanks(next);
    if (!next.starts_with('{') || next.starts_with("{}")) {
      if (!looks_numeric(next.substr(next.starts_with('-') ? 1 : 0)) && !looks_numeric(out_.shown())) out_.add(name);
      return;
    }
    const std::string_view first = take_argument(rest);
    if (!out_.ends_in_number() || !out_.add_as_remark(plain_of(first))) read_inner(first, call_);
    // Nothing says which of two numbers is shown, so they are kept apart.
    while (rest.starts_with('{') && looks_numeric(rest.substr(1)) && out_.ends_in_number()) {
      out_.add(name.ends_with("frac") ? "/" : " | ");
      read_inner(take_argument(rest), call_);
    }
  }

  // In 1\,204 it parts the thousands.
  void thin_space(std::string_view rest) {
    const bool in_number =
        !out_.shown().empty() && is_digit(out_.shown().back()) && rest.size() >= 3 && all_digits(rest.substr(0, 3));
    if (!in_number) out_.add(" ");
  }

  // The commands of siunitx.
  bool quantity(std::string_view name, std::string_view& rest) {
    static constexpr std::array<std::string_view, 4> with_unit{"SI", "qty", "SIrange", "qtyrange"};
    if (name != "num" && name != "tablenum" && name != "numrange" && !is_among(name, with_unit)) return false;
    take_option(rest);
    const std::string_view number = take_argument(rest);
    if (contains(number, "+-")) {
      out_.add(replace_all(plain_of(number), "+-", "±"));
    } else {
      read_inner(number, call_);
    }
    if (name.ends_with("range")) out_.add("–" + plain_of(take_argument(rest)));
    if (is_among(name, with_unit)) out_.add(" " + plain_of(take_argument(rest)));
    return true;
  }

  // Footnotes, links, and what is struck out.
  bool annotation(std::string_view name, std::string_view& rest) {
    if (name == "footnote" || name == "tablefootnote" || name == "tnote") {
      take_option(rest);
      out_.add_footnote(plain_of(take_argument(rest)));
    } else if (name == "footnotemark") {
      out_.add_footnote(take_option(rest).value_or("*"));
    } else if (name == "textsuperscript") {
      out_.add_superscript(plain_of(take_argument(rest)));
    } else if (name == "sout" || name == "st" || name == "cancel") {
      out_.add_struck(plain_of(take_argument(rest)));
    } else if (name == "replaced") {
      take_option(rest);
      read_inner(take_argument(rest), call_);
      out_.add_struck(plain_of(take_argument(rest)));
    } else if (name == "href" || name == "url") {
      const std::string target = replace_all(take_argument(rest), "\\", "");
      out_.add_link(target);
      if (name == "url") out_.add(target);
    } else if (name == "diagbox") {
      take_option(rest);
      out_.add(plain_of(take_argument(rest)) + " \\ ");
    } else {
      return false;
    }
    return true;
  }

  const Document& document_;
  const Macros& macros_;
  MarkedText& out_;
  std::size_t& budget_;  // of bytes to read, which ends macros that expand to each other
  std::size_t depth_;
  const MacroCall* call_;
};

}  // namespace

StoredCell shown_text(const Document& document, std::string_view source, const Macros& macros) {
  constexpr std::size_t room_for_macros = 1024;
  skip_blanks(source);
  source = trim(source);
  MarkedText out(document);
  std::size_t budget = 4 * source.size() + room_for_macros;
  TextScan(document, macros, out, budget, 0, nullptr).read(source);
  return out.finish(document.span_of(source));
}

}  // namespace benchlint::latex
