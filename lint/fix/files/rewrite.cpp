#include "fix/files/rewrite.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <unordered_map>

#include "system/failure.h"
#include "system/folder_lock.h"
#include "system/output.h"
#include "system/paths.h"
#include "text/wording.h"

namespace benchlint {
namespace {

std::string encoded(std::string_view text, const Document& document) {
  std::optional<std::string> bytes = from_utf8(text, document.encoding());
  if (!bytes) throw Failure(fmt::format("cannot write {} in {}", document.path(), document.encoding().name));
  return std::move(*bytes);
}

std::vector<std::string_view> lines_with_ends(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

void ensure_as_read(const Rewrite& rewrite) {
  rewrite.before.ensure_unchanged();
  if (!std::filesystem::is_regular_file(rewrite.path) || Bytes::of_file(rewrite.path).view() != rewrite.before.view()) {
    throw Failure(fmt::format("{} changed after it was read, so nothing was written; run again", rewrite.path));
  }
}

}  // namespace

Rewrite apply_edits(const Document& document, std::span<const Edit> edits) {
  const std::string_view before = document.bytes().view();
  const bool is_utf8 = document.encoding().is_utf8();
  const auto stored_size = [&](Span span) {
    return is_utf8 ? span.size() : encoded(document.text(span), document).size();
  };
  Rewrite rewrite{.path = document.path(), .before = document.bytes()};
  std::string after;
  after.reserve(before.size() + Bytes::padding);
  std::size_t at = 0;
  const auto keep_until = [&](std::size_t end) {
    rewrite.kept.push_back({at, after.size(), end - at});
    after.append(before.substr(at, end - at));
    at = end;
  };
  std::size_t stored_offset = document.encoding().mark.size();
  std::uint32_t text_offset = 0;
  for (const Edit& edit : edits) {
    keep_until(stored_offset + stored_size({text_offset, edit.span.begin}));
    after += is_utf8 ? edit.text : encoded(edit.text, document);
    stored_offset = at += stored_size(edit.span);
    text_offset = edit.span.end;
  }
  keep_until(before.size());
  rewrite.after = Bytes(std::move(after));
  return rewrite;
}

std::vector<Rewrite> rewrites_of(const std::vector<Edit>& edits) {
  std::vector<Rewrite> rewrites;
  for (auto first = edits.begin(); first != edits.end();) {
    const auto last = std::find_if(first, edits.end(), [&](const Edit& e) { return e.document != first->document; });
    rewrites.push_back(apply_edits(*first->document, {first, last}));
    first = last;
  }
  return rewrites;
}

Rewrite rewrite_lines(const Document& document, std::string text) {
  Rewrite rewrite{.path = document.path(), .before = document.bytes(), .after = Bytes(std::move(text))};
  const std::string_view before = rewrite.before.view();
  std::unordered_map<std::string_view, std::size_t> offsets;
  for (const std::string_view line : lines_with_ends(before)) offsets.emplace(line, line.data() - before.data());
  std::size_t passed = 0;
  std::size_t at = 0;
  for (const std::string_view line : lines_with_ends(rewrite.after.view())) {
    if (const auto found = offsets.find(line); found != offsets.end() && found->second >= passed) {
      rewrite.kept.push_back({found->second, at, line.size()});
      passed = found->second + line.size();
    }
    at += line.size();
  }
  return rewrite;
}

Rewrite chain(const Rewrite& first, const Rewrite& second) {
  Rewrite both{.path = first.path, .before = first.before, .after = second.after};
  auto early = first.kept.begin();
  auto late = second.kept.begin();
  while (early != first.kept.end() && late != second.kept.end()) {
    const std::size_t begin = std::max(early->after, late->before);
    const std::size_t end = std::min(early->after + early->size, late->before + late->size);
    if (begin < end) {
      both.kept.push_back({early->before + (begin - early->after), late->after + (begin - late->before), end - begin});
    }
    if (end == early->after + early->size) {
      ++early;
    } else {
      ++late;
    }
  }
  return both;
}

std::string_view obstacle_to_writing(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  const std::string near = path_below(".", path) ? "." : folder_of(path);
  const std::optional<std::string> home = real_path(repository_root(near).value_or(near));
  const std::optional<std::string> target = real_path(path);
  if (!home || !target || !path_below(*home, *target)) return "a link leads out of the folder; name the file itself";
  if (status.st_nlink > 1) return "a rewrite would part the file from its other hard links; see --diff";
  if (geteuid() != 0 && status.st_uid != geteuid()) return "a rewrite would take the file from its owner; see --diff";
  return {};
}

void write_rewrites(std::span<const Rewrite> rewrites) {
  std::vector<std::string> paths;
  for (const Rewrite& rewrite : rewrites) paths.push_back(rewrite.path);
  const FolderLock lock(paths);
  for (const Rewrite& rewrite : rewrites) ensure_as_read(rewrite);
  for (std::size_t written = 0; written < rewrites.size(); ++written) {
    try {
      replace_file(rewrites[written].path, rewrites[written].after.view());
    } catch (const Failure& failure) {
      if (written == 0) throw;
      paths.resize(written);
      throw Failure(fmt::format("{}; already written: {}", failure.what(), listed(paths)));
    }
  }
}

}  // namespace benchlint
