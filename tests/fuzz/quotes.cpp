// Any text as the quote of one record: its numbers, their units and labels, and what they say about the record.
#include "engine/run.h"
#include "memory_tree.h"
#include "provenance/match.h"
#include "target.h"

namespace benchlint::fuzz {
namespace {

Record quoted_record() {
  static const Config config = load_config(MemoryTree(), {}, {});
  static const Corpus corpus = [] {
    MemoryTree tree;
    tree.files["a.csv"] =
        "model,context,output_tokens,decode_tps,prefill_tps,ms/token,ttft (s),peak memory (GB),power (W)\n"
        "Aster 8B,512,128,41.3,1366,24.2,0.66,4.5,275\n";
    return load({.paths = {"a.csv"}}, config, tree);
  }();
  return (*corpus.datasets.back().dataset->sheets.front())[0];
}

void check_quote(std::string_view text) {
  static const Record record = quoted_record();
  static Measures all;
  const std::span<const Measure> measures = all.of(*record.sheet);
  Matcher matcher;
  const std::span<const Trace> traces = matcher.match(record, measures, text);
  require(traces.size() == 6, "each measurement has a trace");
  for (const Mention& mention : matcher.mentions()) {
    const Span span = mention.usual.span;
    require(span.begin < span.end && span.end <= text.size(), "a number lies within its text");
    require(has_digit(text.substr(span.begin, span.size())), "a number has a digit");
    require(mention.usual.value >= 0, "a number has a value");
  }
  for (const Trace& trace : traces) {
    require(!trace.is_fault() || trace.mention != nullptr, "a fault points at a number");
  }
}

}  // namespace
}  // namespace benchlint::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  benchlint::fuzz::check_quote(benchlint::fuzz::text_of(data, size));
  return 0;
}
