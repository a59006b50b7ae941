#pragma once

#include <span>
#include <string>
#include <vector>

#include "fix/correction.h"
#include "fix/editor.h"
#include "provenance/quotes/quote_place.h"
#include "text/json_writer.h"
#include "triage/queue.h"
#include "triage/targets.h"

// The JSON that the page is drawn from, each on one line. page/types.d.ts describes it.
namespace benchlint {

struct QueuePage {
  const Corpus& corpus;
  std::span<const Item> queue;
  std::string verdicts_path;
  std::vector<std::string> notices;
  std::size_t revision = 0;
};

// What the cases of one corpus share.
struct CaseTools {
  explicit CaseTools(const Corpus& corpus) : editor(corpus) {}

  Editor editor;
  QuoteFinder quotes;
  bool is_read_only = false;
};

// Every finding in brief, with the rules' manuals and the values to filter by.
std::string queue_view(const QueuePage& page);
// The evidence for one finding.
std::string case_view(const Finding& finding, CaseTools& tools);
// Every record, column by column.
std::string records_view(const Corpus& corpus);

// An object with the answer, the reason, who and when.
void write_verdict(JsonWriter& json, const Verdict& verdict);

void write_targets(JsonWriter& json, std::span<const Target> targets);
// What it clears, alters and causes, and its files, into an object that the caller opens and closes.
void write_correction_members(JsonWriter& json, const Correction& correction);

// The members "path", "line" and, in a workbook, "cell".
void write_position(JsonWriter& json, Place place);

// The page, as one HTML file that asks the server for its views.
std::string served_page();
// The same with every view inside it, and nothing to answer with.
std::string saved_page(const QueuePage& page);

}  // namespace benchlint
