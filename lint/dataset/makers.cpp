#include "dataset/makers.h"

#include <map>
#include <set>
#include <unordered_map>

#include "schema/word_list.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint {
namespace {

// Hashes the entry of the `maker` list that has one of the name's words; 0 if none has.
std::uint64_t maker_in(std::string_view name, const Schema& schema) {
  const std::vector<std::string> words = name_words(name);
  for (const std::string& maker : word_list(schema, "maker")) {
    for (const std::string_view brand : split(maker, ' ')) {
      if (is_among(brand, words)) return hash_text(maker);
    }
  }
  return 0;
}

}  // namespace

void keep_makers_apart(Dataset& dataset) {
  std::vector<std::pair<Label*, std::uint64_t>> made;
  std::unordered_map<std::uint64_t, std::set<std::uint64_t>> makers;  // by the name's key
  std::map<const Schema*, std::unordered_map<std::string_view, std::uint64_t>> by_name;
  const auto add = [&](Sheet& sheet) {
    for (Column& column : sheet.columns) {
      if (column.field->vendors.empty()) continue;
      for (Label& label : column.dictionary) {
        const auto [known, is_new] = by_name[sheet.schema].try_emplace(label.text);
        if (is_new) known->second = maker_in(label.text, *sheet.schema);
        const std::uint64_t maker = known->second;
        if (maker == 0) continue;
        made.emplace_back(&label, maker);
        makers[label.key].insert(maker);
      }
    }
  };
  for (const SharedSheet& shared : dataset.shared_sheets) add(*shared.sheet);
  for (const DataFile& file : dataset.files) {
    for (const auto& sheet : file.sheets) add(*sheet);
  }
  for (const auto& [label, maker] : made) {
    if (makers.at(label->key).size() > 1) label->key = mix(label->key, maker);
  }
}

}  // namespace benchlint
