#include <cmath>
#include <map>
#include <set>

#include "triage/view/facets.h"
#include "triage/view/views.h"

namespace benchlint {
namespace {

// The records that a finding blames.
std::vector<Record> blamed_records(const Finding& finding) {
  std::vector<Record> records;
  for (const Finding& member : members_of(finding)) {
    if (member.record) records.push_back(member.record);
  }
  return records;
}

void write_other_paths(JsonWriter& json, const Finding& finding) {
  std::set<std::string_view> paths;
  for (const Finding& member : finding.folded) {
    if (member.place.document != finding.place.document) paths.insert(member.place.document->path());
  }
  if (paths.empty()) return;
  json.key("otherPaths").begin_array();
  for (const std::string_view path : paths) json.value(path);
  json.end_array();
}

class ItemWriter {
 public:
  explicit ItemWriter(const Corpus& corpus) : facets_(corpus), numbers_(corpus), values_(facets_.names().size()) {}

  void write(JsonWriter& json, const Item& item) {
    const Finding& finding = *item.finding;
    json.begin_object().member("id", fingerprint_text(finding.fingerprint)).member("rule", finding.rule->id);
    json.member("severity", name_of(finding.severity)).member("score", finding.score);
    json.member("priority", std::round(item.priority * 1e4) / 1e4);
    json.member("message", finding.message).member("subject", finding.record ? describe(finding.record) : "");
    write_position(json, finding.place);
    write_other_paths(json, finding);
    if (item.stamp != 0) json.member("stamp", fingerprint_text(item.stamp));
    if (item.verdict != nullptr) write_verdict(json.key("verdict"), *item.verdict);
    if (item.lapsed != nullptr) {
      write_verdict(json.key("lapsed"), *item.lapsed);
      json.member("lapsedMessage", item.lapsed->finding);
    }

    std::vector<Record> records = blamed_records(finding);
    json.key("records").begin_array();
    for (const Record record : records) json.value(numbers_(numbers_.counted_as(record)));
    json.end_array();
    const std::size_t others = std::min(finding.others.size(), most_related);
    records.insert(records.end(), finding.others.begin(), finding.others.begin() + static_cast<std::ptrdiff_t>(others));
    write_values(json.key("facets"), records);
    json.end_object();
  }

  // After the items, which fill it.
  void write_facets(JsonWriter& json) const {
    json.begin_array();
    for (std::size_t facet = 0; facet < values_.size(); ++facet) {
      json.begin_object().member("name", facets_.names()[facet]).key("values").begin_array();
      for (const std::string& text : values_[facet].texts()) json.value(text);
      json.end_array().end_object();
    }
    json.end_array();
  }

 private:
  void write_values(JsonWriter& json, const std::vector<Record>& records) {
    json.begin_array();
    for (std::size_t facet = 0; facet < values_.size(); ++facet) {
      std::set<std::uint32_t> found;
      for (const Record record : records) found.insert(values_[facet](facets_.value(record, facet)));
      found.erase(0);
      json.begin_array();
      for (const std::uint32_t value : found) json.value(value);
      json.end_array();
    }
    json.end_array();
  }

  Facets facets_;
  RecordNumbers numbers_;
  std::vector<Numbering> values_;
};

void write_manuals(JsonWriter& json, std::span<const Item> queue) {
  std::map<std::string_view, const Rule*> rules;
  for (const Item& item : queue) rules[item.finding->rule->id] = item.finding->rule;
  json.begin_object();
  for (const auto& [id, rule] : rules) {
    json.key(id).begin_object().member("summary", rule->summary).member("manual", rule->manual);
    json.member("why", rule->why).member("score", rule->score).end_object();
  }
  json.end_object();
}

void write_extent(JsonWriter& json, const Corpus& corpus) {
  std::size_t records = 0;
  json.key("files").begin_array();
  for (const LoadedDataset& loaded : corpus.datasets) {
    records += loaded.dataset->records;
    for (const DataFile& file : loaded.dataset->files) {
      if (file.records() > 0) json.value(file.document->path());
    }
  }
  json.end_array().member("records", records);
}

}  // namespace

void write_verdict(JsonWriter& json, const Verdict& verdict) {
  json.begin_object().member("verdict", name_of(verdict.answer)).member("reason", verdict.reason);
  json.member("by", verdict.by).member("at", verdict.at).end_object();
}

void write_position(JsonWriter& json, Place place) {
  json.member("path", place.document->path()).member("line", place.document->shown_line(place.span.begin));
  if (const std::optional<CellAddress> cell = place.document->cell_at(place.span.begin))
    json.member("cell", cell->name());
}

std::string queue_view(const QueuePage& page) {
  JsonWriter json;
  json.begin_object().member("verdictFile", page.verdicts_path).member("revision", page.revision);
  write_extent(json, page.corpus);
  json.key("notices").begin_array();
  for (const std::string& notice : page.notices) json.value(notice);
  write_manuals(json.end_array().key("rules"), page.queue);
  ItemWriter items(page.corpus);
  json.key("items").begin_array();
  for (const Item& item : page.queue) items.write(json, item);
  items.write_facets(json.end_array().key("facets"));
  return json.end_object().take();
}

}  // namespace benchlint
