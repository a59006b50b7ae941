#include "provenance/links.h"

#include <array>
#include <unordered_map>

#include "dataset/prefetch.h"
#include "engine/doubts.h"
#include "engine/frequency.h"
#include "provenance/word_lists.h"
#include "system/paths.h"
#include "text/pattern.h"
#include "text/strings.h"
#include "values/link.h"

namespace benchlint {
namespace {

constexpr std::string_view publish_it = "publish the result, or commit its log, and link to that";

constexpr std::array<bool, 256> host_characters = [] {
  std::array<bool, 256> table{};
  for (unsigned char c = 0; c < 128; ++c) table[c] = is_alphanumeric(static_cast<char>(c)) || c == '-';
  return table;
}();

Link invalid_link(std::string_view fault, std::string_view help, std::string correction = {}) {
  return {Link::Kind::invalid, "", std::string(fault), std::string(help), std::move(correction)};
}

bool is_public_url(std::string_view text) {
  const std::optional<Url> url = parse_url(text);
  return url && !is_private_host(url->host);
}

// "htps:/example.org/a" or "www.example.org/a", as the URL that was meant. "" for other text.
std::string mended_url(std::string_view text) {
  static const Pattern slip(R"((?i)^(?:[htps]{3,7}(?:[:;]+[/\\]*|[/\\]+))+(.+)$|^//(.+)$|)"
                            R"(^(www\.\S+|(?:[a-z0-9-]+\.)+(?:(?:com|org|net|edu|gov|io|ai|dev)$|[a-z]{2,}/\S*)))");
  const std::vector<std::string_view> groups = slip.search(text);
  for (std::size_t group = 1; group < groups.size(); ++group) {
    std::string url = "https://" + std::string(groups[group]);
    if (is_public_url(url)) return url;
  }
  return "";
}

Link read_url(std::string_view text, const Url& url) {
  const std::string scheme = lower(url.scheme);
  if (scheme == "http" || scheme == "https" || scheme == "ftp" || scheme == "sftp" || scheme == "ssh") {
    if (!is_private_host(url.host)) return {};
    return invalid_link("is on a private host, which nobody else can open", publish_it);
  }
  // Other schemes name buckets and registries, where a host is no domain.
  std::string meant = mended_url(text);
  if (meant.empty()) return {.kind = Link::Kind::other};
  return invalid_link("has a misspelt scheme", "write " + meant, meant);
}

Link read_path(std::string_view text, const SourceFiles& files) {
  static const Pattern personal(R"((?i)^(?:file:|~|\$HOME|%\w+%|[a-z]:[/\\]|\\\\))");
  // A page that git hosts reaches its project's threads by climbing out of the files.
  static const Pattern thread(R"(^(?:\.\./)+(?:issues|pull|discussions|wiki|releases|commit|actions)/)");
  constexpr std::string_view on_one_computer = "is a path on one computer, which nobody else can open";
  if (personal.found_in(text)) return invalid_link(on_one_computer, publish_it);

  LocalFile local = files.find(text);
  if (local.kind == LocalFile::Kind::file) return {Link::Kind::file, std::move(local.path)};
  if (local.kind == LocalFile::Kind::folder || thread.found_in(text)) return {.kind = Link::Kind::other};
  if (std::string meant = mended_url(text); !meant.empty()) {
    return invalid_link("is not a whole URL", "write " + meant, meant);
  }
  if (starts_ignoring_case(text, "http")) return invalid_link("is not a well-formed URL", "copy the address again");
  if (text.starts_with('/')) return invalid_link(on_one_computer, publish_it);
  if (local.kind == LocalFile::Kind::outside) return invalid_link("leads outside the repository's files", publish_it);
  const bool is_path = !contains(text, " ") && text.find_first_of("/.") != std::string_view::npos;
  const std::optional<Absence> absence = is_path ? files.absence_of(text) : std::nullopt;
  if (is_path && !absence) return {.kind = Link::Kind::other};
  Link link =
      absence ? invalid_link(absence->fault, absence->help, absence->correction)
              : invalid_link("is not a URL, a DOI or a file",
                             "link to the page that gives the number; a source's name belongs in a source_name column");
  static const Pattern file_ending(R"(\.[A-Za-z]\w{0,7}(?:[#?].*)?$)");
  link.is_lost_file = is_path;
  link.may_be_name =
      !is_path || (!file_ending.found_in(text) && files.find(text.substr(0, text.find('/'))).path.empty());
  return link;
}

// A link on a model's name or in a remark may lead anywhere. One on the number itself says where that came from.
bool links_its_numbers(const Sheet& sheet, const Column& links) {
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    const auto is_linked = [&](const Column* column) {
      return sheet[row].place(*column).span == sheet[row].place(links).span;
    };
    if (sheet[row].has(links) && std::ranges::any_of(sheet.measurements, is_linked)) return true;
  }
  return false;
}

// "Source" heads names as often as links, unlike "Source URL".
bool may_hold_names(const Sheet& sheet, const Column& column) {
  const Field* name = sheet.schema->find("source_name");
  return sheet.table.is_for_the_eye() || (name != nullptr && is_among(lower(sheet.header(column)), name->headers));
}

void mark_unmeant(std::span<UnusualLinks::Entry> entries, const Sheet& sheet, const Column& column) {
  const auto names = std::ranges::count_if(entries, [](const auto& entry) { return entry.link->may_be_name; });
  const auto blanks =
      std::ranges::count_if(entries, [](const auto& entry) { return entry.link->kind == Link::Kind::missing; });
  const bool takes_names = may_hold_names(sheet, column);
  const bool has_few_links = 2 * (names + blanks) > std::ssize(sheet.table.rows);
  const bool is_for_links =
      column.implied ? links_its_numbers(sheet, column) : !takes_names || !has_few_links || names == 0;
  // Where most of the files are missing, they are raw logs that were never meant to be committed.
  const auto lost = std::ranges::count_if(entries, [](const auto& entry) { return entry.link->is_lost_file; });
  const bool names_own_files =
      is_too_common(static_cast<std::size_t>(lost), sheet.size() - static_cast<std::size_t>(blanks));
  for (UnusualLinks::Entry& entry : entries) {
    const bool is_blank = entry.link->kind == Link::Kind::missing;
    entry.is_meant = column.implied || is_blank ? is_for_links : !takes_names || !entry.link->may_be_name;
    if (names_own_files && entry.link->is_lost_file) entry.is_meant = false;
  }
}

}  // namespace

bool is_plain_url(std::string_view text) {
  const std::size_t host = text.starts_with("https://") ? 8 : text.starts_with("http://") ? 7 : 0;
  if (host == 0) return false;
  std::size_t label = host;
  std::size_t at = host;
  for (; at < text.size(); ++at) {
    if (host_characters[static_cast<unsigned char>(text[at])]) continue;
    if (text[at] != '.' || at == label) break;
    label = at + 1;
  }
  if (label == host || at == label || text[host] == '-' || !is_letter(text[label])) return false;
  if (at < text.size() && text[at] != '/' && text[at] != '?' && text[at] != '#') return false;
  const std::string_view domain = text.substr(label, at - label);
  return domain.size() == 2 || domain == "com" || domain == "org" || domain == "net" ||
         !is_private_host(text.substr(host, at - host));
}

Link read_link(std::string_view text, const Schema& schema, const SourceFiles& files) {
  if (const std::optional<Url> url = parse_url(text); url && !starts_ignoring_case(text, "file:")) {
    return read_url(text, *url);
  }
  // "[source]" and "(link)" are the same leftovers as the bare words.
  const std::size_t first = text.find_first_not_of("[]()<># ");
  if (first == std::string_view::npos) return {.kind = Link::Kind::missing};
  const std::string_view word = text.substr(first, text.find_last_not_of("[]()<># ") + 1 - first);
  if (is_placeholder(schema, text) || is_placeholder(schema, word)) return {.kind = Link::Kind::missing};
  if (is_document_id(text)) return {};
  if (text.starts_with('#')) return {.kind = Link::Kind::other};
  return read_path(text, files);
}

bool requires_source(const Context& context, const Sheet& sheet) {
  return is_among("source", context.options.require) || is_among("source", sheet.schema->required);
}

Finding as_meant(Finding finding, const UnusualLinks::Entry& entry) {
  if (entry.is_meant) return finding;
  finding.doubts.add(Doubt::not_required);
  finding.score = 0.2;
  finding.fold = Finding::Fold::alike;
  finding.kind = "not meant as a link";
  return finding;
}

void UnusualLinks::add_links(const Sheet& sheet, const Column& column, std::span<const std::size_t> rows,
                             SourceFiles files) {
  std::unordered_map<std::string, const Link*> known;
  std::vector<std::string> texts;
  for (const std::size_t row : rows) {
    const auto [entry, is_new] = known.try_emplace(sheet[row].text(column));
    if (is_new) texts.push_back(entry->first);
  }
  // A page's links are rendered from its own folder, whatever its author meant.
  if (!sheet.table.is_for_the_eye()) files.prefer_start_of(texts);
  for (const std::string& text : texts) known[text] = &links_.emplace_back(read_link(text, *sheet.schema, files));
  for (const std::size_t row : rows) entries_.push_back({sheet[row], &column, known[sheet[row].text(column)]});
}

UnusualLinks::UnusualLinks(const Context& context) {
  for (const Sheet* sheet : context.dataset.sheets) {
    const Column* column = sheet->find(fields::source);
    if (column == nullptr) continue;
    const PageArray<Cell>& cells = sheet->table.columns[column->index].cells;
    const char* bytes = sheet->table.document->text().data();
    const auto rows = collect_in_parallel<std::size_t>(sheet->size(), [&](std::size_t row, auto& unusual) {
      prefetch_later_cell(*sheet, *column, row);
      const Cell cell = cells[row];
      if (cell.kind != Cell::Kind::stored && is_plain_url({bytes + cell.begin, cell.size})) return;
      if (!sheet->is_mirrored(row) && !is_plain_url((*sheet)[row].text(*column))) unusual.push_back(row);
    });
    if (rows.empty()) continue;

    // The rows of a shared sheet may be in several folders.
    const auto path_of = [&](std::size_t row) -> const std::string& {
      return (*sheet)[row].in_file().place().document->path();
    };
    for (auto first = rows.begin(); first != rows.end();) {
      const std::string folder = folder_of(path_of(*first));
      const auto is_beside = [&](std::size_t row) { return folder_of(path_of(row)) == folder; };
      const auto last = sheet->sheets_of_rows.empty() ? rows.end() : std::find_if_not(first, rows.end(), is_beside);
      add_links(*sheet, *column, {first, last}, SourceFiles(context.tree, path_of(*first), context.config.folder));
      first = last;
    }
    if (!requires_source(context, *sheet)) mark_unmeant(std::span(entries_).last(rows.size()), *sheet, *column);
  }
}

}  // namespace benchlint
