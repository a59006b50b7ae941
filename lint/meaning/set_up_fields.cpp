#include "meaning/set_up_fields.h"

#include <algorithm>

#include "text/strings.h"
#include "values/link.h"

namespace benchlint {
namespace {

void add_listed(std::vector<ListedField>& found, const LabelParts& parts, int penalty) {
  for (ListedField listed : parts.listed) {
    listed.rank += penalty;
    if (listed.field->role != Role::measurement) found.push_back(std::move(listed));
  }
}

// "config.model", "hardware.gpu" and "model_info.name" are what their last keys say. "draft.model" and "cpu.model" are
// not the model that is measured.
std::vector<ListedField> fields_of_last_keys(std::string_view path, const LabelParser& labels) {
  const Lexicon& lexicon = *labels.schema.lexicon;
  const std::vector<std::string_view> keys = keys_of(path);
  std::vector<ListedField> found;
  if (keys.back().size() == 1) return found;
  bool is_plain = true;          // all keys so far say nothing
  const Field* owner = nullptr;  // what they describe
  for (std::size_t skipped = 1; skipped < keys.size() && found.empty(); ++skipped) {
    const std::shared_ptr<const LabelParts> outer = labels.parse(keys[skipped - 1]);
    const auto is_foreign = [&](const std::string& word) { return lexicon.is(Word::foreign, word); };
    const bool is_other_run = (outer->senses & labels.schema.sense("other_phase")) != 0;
    if (std::any_of(outer->words.begin(), outer->words.end(), is_foreign) || outer->unit != nullptr || is_other_run)
      break;
    const bool is_container = lexicon.is(Word::container, keys[skipped - 1]);
    is_plain &= is_container;
    if (!outer->listed.empty() && outer->listed.front().field->identifies) owner = outer->listed.front().field;
    add_listed(found, *labels.parse(path.substr(static_cast<std::size_t>(keys[skipped].data() - path.data()))),
               is_plain ? 0 : loose_rank / 2);
    std::erase_if(found, [&](const ListedField& listed) {
      const Field& field = *listed.field;
      if (is_plain) return false;
      return field.role == Role::provenance || (owner != nullptr && field.type != Type::name && owner->form) ||
             (owner != nullptr && field.identifies && &field != owner);
    });
  }
  if (found.empty() && keys.size() > 1 && lexicon.is(Word::naming, keys.back())) {
    const std::string_view outer = path.substr(0, path.size() - keys.back().size() - 1);
    add_listed(found, *labels.parse(outer), 0);
    if (found.empty()) found = fields_of_last_keys(outer, labels);
    std::erase_if(found, [](const ListedField& listed) { return listed.field->type != Type::name; });
  }
  return found;
}

std::vector<ListedField> candidates_of(const OpenColumn& column, bool is_path, const LabelParser& labels) {
  std::vector<ListedField> found;
  add_listed(found, column.parts, 0);
  // Programs keep all sorts of text under keys such as "evidence" and "excerpt", so a key must say that it is a quote.
  if (is_path) {
    std::erase_if(found, [&](const ListedField& listed) {
      return listed.field->id == fields::quote && !contains(lower(keys_of(column.header).back()), listed.field->name);
    });
  }
  if (!found.empty()) return found;
  if (is_path) return fields_of_last_keys(column.header, labels);
  // "Model (context)" and "Backend / Build" start with the field.
  const std::size_t end = std::min(column.header.find('('), column.header.find('/'));
  if (end == std::string::npos || column.parts.unit != nullptr || column.profile.is_numeric()) return found;
  add_listed(found, *labels.parse(column.header.substr(0, end)), loose_rank);
  std::erase_if(found, [](const ListedField& listed) { return listed.field->type != Type::name; });
  return found;
}

// "Link" may be NVLink, "ref" a branch, and "url" the server that was measured.
bool could_be_source(std::string_view text, bool is_header_vague, const Lexicon& lexicon) {
  if (contains(text, "://")) {
    const std::optional<Url> url = parse_url(link_in(text));
    return !is_header_vague || !url || !is_private_host(url->host);
  }
  const std::size_t dot = text.rfind('.');
  const bool has_extension = dot != std::string_view::npos && dot + 1 < text.size() && is_letter(text[dot + 1]);
  const bool is_path = !contains(text, " ") && (has_extension || (!is_header_vague && contains(text, "/")));
  return is_path || is_document_id(text) || lexicon.is(Word::placeholder, text);
}

// A header's meaning is taken unless the cells as a whole speak against it. A few odd cells are findings.
class CellTest {
 public:
  CellTest(const ListedField& listed, const OpenColumn& column, const Schema& schema)
      : field_(*listed.field), rank_(listed.rank), column_(column), profile_(column.profile), schema_(schema) {}

  bool passes() const {
    if (profile_.texts.empty() || is_among(field_.name, schema_.required)) return true;
    switch (field_.type) {
      case Type::number: return has_numbers();
      case Type::integer: return are_counts();
      case Type::date: return are_dates();
      case Type::link: return are_sources();
      case Type::name: return are_names();
      default: return true;
    }
  }

 private:
  template <class Test>
  bool any(const Test& test) const {
    return std::ranges::any_of(profile_.texts, test);
  }
  bool is_own_name() const { return rank_ == 0; }
  bool have_decimals() const { return profile_.is_most(std::max(profile_.fractions, profile_.precise)); }

  // Or cells that the schema takes numbers out of, such as "tg128".
  bool has_numbers() const {
    return !profile_.values.empty() || std::ranges::any_of(schema_.splits, [&](const Split& split) {
      return split.from == field_.name && any([&](const std::string& text) { return split.pattern.found_in(text); });
    });
  }

  bool are_counts() const {
    if (profile_.fractions > 0 && have_decimals() && profile_.unit_text.empty() && !is_own_name()) return false;
    const Unit* unit = profile_.unit_text.size() > 1 ? schema_.unit(profile_.unit_text) : nullptr;
    return unit != nullptr ? field_.accepts(*unit) : has_numbers();
  }

  // "Date" over "Week 2" and "Week 3" labels its rows.
  bool are_dates() const {
    // "Published" over 0.861 is a published score.
    if (!is_own_name() && profile_.is_most(profile_.fractions) &&
        !any([](const std::string& text) { return text.starts_with("20"); }))
      return false;
    if (profile_.dates() > 0) return true;
    return is_own_name() && (profile_.distinct == 1 || schema_.is_chosen ||
                             any([](const std::string& text) { return text.empty() || is_digit(text[0]); }));
  }

  bool are_sources() const {
    const bool is_plain_header = rank_ <= 2 && !is_own_name();
    const bool is_vague = !contains(lower(column_.header), field_.name);
    const bool has_urls = any([](const std::string& text) { return contains(text, "://"); });
    if (is_plain_header || (profile_.links > 0 && (!is_vague || !has_urls))) return true;
    return any([&](const std::string& text) { return could_be_source(text, is_vague, *schema_.lexicon); });
  }

  // "GPU" over 1, 2 and 4 is a count, over 41.3 a column of results, and over 3090 and 4090 a name.
  bool are_names() const {
    if (is_own_name()) return true;
    if (profile_.is_numeric() && (have_decimals() || !profile_.unit_text.empty())) return false;
    return profile_.whole < profile_.texts.size() || any([](const std::string& text) { return text.size() > 2; });
  }

  const Field& field_;
  int rank_;
  const OpenColumn& column_;
  const Profile& profile_;
  const Schema& schema_;
};

}  // namespace

std::optional<ListedField> set_up_field_of(const OpenColumn& column, bool is_path, const LabelParser& labels) {
  for (const ListedField& listed : candidates_of(column, is_path, labels)) {
    if (CellTest(listed, column, labels.schema).passes()) return listed;
  }
  return std::nullopt;
}

}  // namespace benchlint
