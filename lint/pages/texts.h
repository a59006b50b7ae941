#pragma once

#include <map>
#include <string_view>
#include <unordered_map>

#include "engine/context.h"
#include "pages/numbers.h"
#include "read/prose.h"

namespace benchlint::pages {

// The files of a dataset, and of its state before a change, as a reader sees them. For Context::shared; not to be
// called from several threads.
class Texts {
 public:
  explicit Texts(const Context& context) : context_(context) {}

  const DataFile& file_of(const Document& document) const;
  // Null for a file that is no page. It is read when it is first asked for.
  const Prose* prose_of(const DataFile& file) const;
  // The file's text, without the markup of a page.
  std::string_view shown(const DataFile& file) const;
  std::vector<WrittenNumber> numbers_at(Place place) const;

 private:
  const Context& context_;
  mutable std::unordered_map<const Document*, const DataFile*> files_;
  mutable std::map<const Document*, Prose> prose_;
};

// Whether the file is a page with results of today, unlike a changelog or one under archive/.
bool is_page_of_results(const DataFile& file, const Context& context);

inline const Schema& general_schema(const Context& context) {
  return context.options.catalog->general();
}

// Whether a text has a word of one of the general schema's lists.
bool has_word_of(const char* list, std::string_view text, const Context& context);

}  // namespace benchlint::pages
