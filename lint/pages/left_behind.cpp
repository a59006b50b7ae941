#include "pages/left_behind.h"

#include <algorithm>

#include "pages/stale_cells.h"
#include "pages/stale_sentences.h"

namespace benchlint::pages {

std::optional<Fix> StaleCopy::fix() const {
  // A source that has lost digits cannot give those of the copy.
  const bool has_digits = move->now.step <= 10.01 * std::max(move->old.step, number.step / scale);
  std::optional<std::string> text =
      may_follow && has_digits ? written_like(number, move->now.value * scale) : std::nullopt;
  return text ? std::optional(Fix{.text = std::move(*text), .place = place()}) : std::nullopt;
}

LeftBehind::LeftBehind(Context& context) : moves_(context, context.shared<Texts>()) {
  if (moves_.empty()) return;
  const Texts& texts = context.shared<Texts>();
  Rows rows(texts);
  Standing standing(context, texts);
  cells_ = stale_cells(moves_, context, texts, rows, standing);
  sentences_ = stale_sentences(moves_, cells_, context, texts, rows, standing);
}

}  // namespace benchlint::pages
