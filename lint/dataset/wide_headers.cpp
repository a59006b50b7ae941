#include "dataset/wide_headers.h"

#include "schema/names.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint {
namespace {

std::string without_part(const std::string& text, std::string_view part) {
  const auto at = static_cast<std::size_t>(part.data() - text.data());
  return text.substr(0, at) + " " + text.substr(at + part.size());
}

std::string tidied(const std::string& text) {
  std::string rest = text;
  for (const std::string_view hollow : {"( )", "[ ]", "  "}) rest = replace_all(rest, hollow, " ");
  constexpr std::string_view joints = " ,;:/_-@";
  const std::size_t begin = rest.find_first_not_of(joints);
  if (begin == std::string::npos || header_words(rest).empty()) return "";
  return rest.substr(begin, rest.find_last_not_of(joints) + 1 - begin);
}

void take_header_parts(const Schema& schema, std::string& rest, WideHeader& header) {
  for (const HeaderPart& part : schema.header_parts) {
    const std::vector<std::string_view> groups = part.pattern.search(rest);
    if (groups.empty()) continue;
    const std::vector<std::string> names = part.pattern.group_names();
    for (std::size_t group = 1; group < groups.size(); ++group) {
      if (!names[group].empty() && !groups[group].empty()) header.parts.emplace(names[group], groups[group]);
    }
    if (!part.measures.empty()) {
      // "pp512+tg128" is a rate of neither alone.
      const bool is_second = header.measures.field != nullptr;
      header.measures.field = is_second ? nullptr : schema.find(part.measures);
    }
    rest = without_part(rest, groups[0]);
  }
}

// Takes the words at the end that name a measurement or give its unit: "RTX 4090 prompt (t/s)".
void take_measurement(const Lexicon& lexicon, std::string& rest, WideHeader& header) {
  for (std::size_t at = 0; at < rest.size(); ++at) {
    if (at > 0 && !contains(" _([", std::string_view(rest).substr(at - 1, 1))) continue;
    const std::string_view tail = std::string_view(rest).substr(at);
    const Phrase phrase = lexicon.phrase(tail);
    const Field* named = header.measures.field;
    if (named != nullptr && phrase.words.empty() && phrase.unit != nullptr) {
      // "tg128 (ms)" is no rate.
      header.measures = named->accepts(*phrase.unit) ? Meaning{named, phrase.unit, phrase.statistic} : Meaning();
    } else {
      const std::vector<Meaning> meanings = lexicon.meanings(tail);
      if (meanings.empty() || meanings.front().field->role != Role::measurement) continue;
      const bool is_vague = named != nullptr && named->accepts(meanings.front().field->unit);
      header.measures = is_vague ? Meaning{named, meanings.front().unit, meanings.front().statistic} : meanings.front();
    }
    rest.resize(at > 0 ? at - 1 : 0);
    return;
  }
}

const Field* subject_named(const Sheet& sheet, const std::string& text) {
  for (const Field& field : sheet.schema->fields) {
    if (!field.identifies || sheet.find(field.id) != nullptr) continue;
    if (field.form ? field.form.found_in(text) : sheet.schema->facts->is_mentioned(field, text)) return &field;
  }
  return nullptr;
}

}  // namespace

WideHeader read_wide_header(const Sheet& sheet, std::string_view header) {
  constexpr std::size_t longest = 120;
  const Schema& schema = *sheet.schema;
  WideHeader result;
  if (header.size() > longest) return result;
  std::string rest(header);
  take_header_parts(schema, rest, result);
  for (const Field& field : schema.fields) {
    if (!field.form || field.identifies || sheet.find(field.id) != nullptr) continue;
    const std::vector<std::string_view> found = field.form.search(rest);
    if (found.empty()) continue;
    result.parts.emplace(field.name, trim(found[0]));
    rest = without_part(rest, found[0]);
  }
  take_measurement(*schema.lexicon, rest, result);
  rest = tidied(rest);
  if (!rest.empty()) {
    const Field* subject = subject_named(sheet, rest);
    result.parts.emplace(subject != nullptr ? subject->name : "", rest);
  }
  return result;
}

}  // namespace benchlint
