// JSON, JSON Lines and YAML, and JSON in a page or as a notebook.
#include <algorithm>
#include <array>

#include "read_file.h"
#include "text/strings.h"

namespace {

// Real reports must name results, or the readers would pass them over.
std::optional<benchlint::KnownHeader> look_up(std::string_view header) {
  using benchlint::KnownHeader;
  constexpr std::array results{"tps", "latency", "throughput", "ttft", "per_second", "avg_ts"};
  if (std::ranges::any_of(results, [&](std::string_view word) { return benchlint::contains(header, word); }))
    return KnownHeader{.kind = KnownHeader::Kind::number, .is_result = true};
  if (header == "mean" || header == "max") return KnownHeader{.is_qualifier = true};
  return header == "model" || header == "hardware" ? std::optional(KnownHeader{}) : std::nullopt;
}

const char* path_for(std::string_view text) {
  if (benchlint::contains(text.substr(0, 16), "\"cells\"")) return "a.ipynb";
  if (text.starts_with('{') || text.starts_with('[')) return "a.jsonl";
  return text.starts_with("```") ? "a.md" : "a.yaml";
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = benchlint::fuzz::text_of(data, size);
  benchlint::fuzz::read_file(path_for(text), text, look_up, size % 2 == 0);
  return 0;
}
