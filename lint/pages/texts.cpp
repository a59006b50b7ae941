#include "pages/texts.h"

#include "schema/word_list.h"
#include "values/words.h"

namespace benchlint::pages {

const DataFile& Texts::file_of(const Document& document) const {
  if (files_.empty()) {
    for (const Dataset* side : {&context_.dataset, context_.history != nullptr ? context_.history->before : nullptr}) {
      if (side == nullptr) continue;
      for (const DataFile& file : side->files) files_.emplace(file.document.get(), &file);
    }
  }
  return *files_.at(&document);
}

const Prose* Texts::prose_of(const DataFile& file) const {
  if (!has_prose(file.format)) return nullptr;
  return &prose_.try_emplace(file.document.get(), *file.document, file.format, file.written).first->second;
}

std::string_view Texts::shown(const DataFile& file) const {
  const Prose* prose = prose_of(file);
  return prose != nullptr ? prose->shown() : file.document->text();
}

std::vector<WrittenNumber> Texts::numbers_at(Place place) const {
  return numbers_in(shown(file_of(*place.document)), place.span);
}

bool is_page_of_results(const DataFile& file, const Context& context) {
  return has_prose(file.format) && !context.is_test_data && !file.sheets.empty() &&
         !context.dataset.origins[*file.sheets.front()].is_archived;
}

bool has_word_of(const char* list, std::string_view text, const Context& context) {
  const std::vector<std::string> words = name_words(text);
  return std::ranges::find_first_of(words, word_list(general_schema(context), list)) != words.end();
}

}  // namespace benchlint::pages
