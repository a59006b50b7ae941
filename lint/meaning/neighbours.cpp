#include "meaning/neighbours.h"

#include <algorithm>

#include "system/failure.h"
#include "system/paths.h"

namespace benchlint {
namespace {

std::string collection_of(const std::string& path) {
  return folder_of(path).append("/*").append(extension_of(path));
}

// Up to the root of the repository. Outside one, only as far as the path itself goes.
std::vector<std::string> readmes_above(const std::string& path) {
  std::string folder = folder_of(path);
  const std::string top = repository_root(folder).value_or(absolute_path("."));
  std::vector<std::string> readmes{path_from(folder, "README.md")};
  while (path_below(top, folder).value_or(".") != ".") {
    folder = path_from(folder, "..");
    readmes.push_back(path_from(folder, "README.md"));
  }
  return readmes;
}

// A file that the user did not ask about must not end the run.
template <class Call>
auto or_nothing(const Call& call, const std::string& path) -> decltype(call(path)) {
  try {
    return call(path);
  } catch (const Failure&) {
    return {};
  }
}

// Two threads may work out one value, since neither holds the lock meanwhile.
template <class Map, class Make>
const typename Map::mapped_type& remembered(Map& map, const typename Map::key_type& key, std::mutex& mutex,
                                            const Make& make) {
  std::unique_lock lock(mutex);
  if (const auto found = map.find(key); found != map.end()) return found->second;
  lock.unlock();
  auto value = make();
  lock.lock();
  return map.try_emplace(key, std::move(value)).first->second;
}

}  // namespace

std::size_t count_mentions(const Pattern& words, const Document& document, std::size_t most) {
  constexpr std::size_t reach = std::size_t{64} << 10;
  const std::string_view text = document.text().substr(0, reach);
  std::size_t count = 0;
  for (std::size_t at = 0; count < most; ++count) {
    const std::vector<std::string_view> found = words.search(text, at);
    if (found.empty() || found[0].empty()) break;
    at = document.span_of(found[0]).end;
  }
  return count;
}

std::vector<std::string> Neighbours::siblings_of(const std::string& path) const {
  return remembered(siblings_, collection_of(path), mutex_, [&] {
    constexpr std::size_t most_siblings = 8;
    const std::string collection = collection_of(path);
    std::vector<std::string> files = or_nothing(access_.walk, folder_of(path));
    std::erase_if(files, [&](const std::string& file) { return collection_of(file) != collection; });
    files.resize(std::min(files.size(), most_siblings));
    return files;
  });
}

bool Neighbours::mentions(const Pattern& words, const std::string& path) const {
  return remembered(mentions_, {&words, path}, mutex_, [&] {
    const std::unique_ptr<Document> document = or_nothing(access_.open, path);
    return document != nullptr && count_mentions(words, *document, 1) > 0;
  });
}

bool Neighbours::mention(const Pattern& words, const std::string& path) const {
  const auto has_them = [&](const std::string& file) { return mentions(words, file); };
  return std::ranges::any_of(readmes_above(path), has_them) || std::ranges::any_of(siblings_of(path), has_them);
}

const Neighbours::Layouts& Neighbours::layouts_beside(const std::string& path,
                                                      const std::function<Layouts(const Document&)>& layouts_in) const {
  std::unique_lock lock(mutex_);
  SharedLayouts& shared = layouts_[collection_of(path)];
  lock.unlock();
  std::call_once(shared.once, [&] {
    const std::vector<std::string> siblings = siblings_of(path);
    for (const std::string& sibling : siblings.size() > 1 ? siblings : std::vector<std::string>()) {
      if (const std::unique_ptr<Document> document = or_nothing(access_.open, sibling))
        shared.layouts.merge(layouts_in(*document));
    }
  });
  return shared.layouts;
}

}  // namespace benchlint
