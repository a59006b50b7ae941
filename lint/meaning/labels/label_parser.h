#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "meaning/labels/label_parts.h"
#include "meaning/labels/label_screen.h"
#include "meaning/labels/listed_headers.h"
#include "meaning/labels/phrases.h"
#include "meaning/labels/remembered.h"

namespace benchlint {

// Takes labels apart with the words of one schema. Safe to share by threads.
class LabelParser {
 public:
  explicit LabelParser(const Schema& own);

  std::shared_ptr<const LabelParts> parse(std::string_view label) const;
  // For a sentence or a heading, which is no field's header.
  LabelParts parse_prose(std::string_view text) const;
  // For "short.decode_tps.median": each part comes from the last key that has it.
  LabelParts parse_path(std::string_view path) const;
  // Moves the names among the words left over, such as "vLLM" or "RTX 4090", to the settings.
  void take_names(LabelParts& parts) const;

  // Adds to `senses` those of `farther` whose part it lacks.
  Senses completed(Senses senses, Senses farther) const;
  // Whether a unit, or a word such as "latency", makes a table a benchmark.
  bool is_result(const Unit* unit) const;
  bool is_result(Senses senses) const { return (senses & result_kinds_) != 0; }
  // Whether a measurement of these kinds can be in this unit. True if the senses have no kind.
  bool goes_with(Senses senses, const Unit& unit) const;
  const ListedHeaders& listed_headers() const { return listed_; }

  const Schema& schema;
  // The parts that the program itself asks about. A schema may add others.
  const Senses kinds;
  const Senses phases;
  const Senses relations;
  const LabelScreen screen;

 private:
  LabelParts parts_of_path(std::string_view path) const;
  void drop_counted_unit(LabelParts& parts) const;

  Phrases phrases_;
  ListedHeaders listed_;
  std::vector<Senses> parts_;
  Senses result_kinds_ = 0;
  std::vector<std::string> result_quantities_;
  mutable RememberedParts labels_;
  mutable RememberedParts paths_;
  mutable RememberedParts prose_;
};

// The keys of a JSON path. A point between digits, as in "llama3.1", parts none.
std::vector<std::string_view> keys_of(std::string_view path);

}  // namespace benchlint
