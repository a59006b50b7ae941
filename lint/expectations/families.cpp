#include "expectations/families.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "dataset/build.h"
#include "expectations/evidence.h"
#include "expectations/forms.h"
#include "read/sniff.h"
#include "schema/word_list.h"
#include "system/paths.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint::expectations {
namespace {

using Shelf = std::pair<std::string, std::size_t>;

// Only files on one shelf can be siblings.
Shelf shelf_of(const DataFile& file) {
  const std::string& path = file.document->path();
  if (traits_of(file.format).is_page && !keyed_format_of(file)) return {path, 0};
  const std::string extension = lower(extension_of(path));
  return {extension == ".yml" ? ".yaml" : extension, std::ranges::count(path, '/')};
}

// The folders between a file and the nearest folder that its dataset names. Nothing if that names none of them.
std::optional<std::string> folders_below_claim(const DataFile& file, const Context& context) {
  const std::string folder = folder_of(file.document->path());
  std::optional<std::string> nearest;
  for (const std::string& claim : context.options.files) {
    const std::string top = path_from(context.config.folder, claim.substr(0, claim.find("/*")));
    const std::optional<std::string> below = top == context.config.folder ? std::nullopt : path_below(top, folder);
    if (below && (!nearest || below->size() < nearest->size())) nearest = below;
  }
  return nearest;
}

bool is_in_folder_of_a_program(const DataFile& file, const Context& context) {
  const Schema& schema = context.options.catalog->general();
  const std::string folders =
      folders_below_claim(file, context).value_or(folder_of(path_within(context.config.folder, file.document->path())));
  return std::ranges::any_of(split(folders, '/'), [&](std::string_view name) {
    const std::string key = name_key(name_words(name));
    return is_among(key, word_list(schema, "test_data")) || is_among(key, word_list(schema, "program_folder"));
  });
}

// The children that are objects, if at least nine in ten are.
std::vector<Entry> objects_in(const WrittenTree& tree, std::uint32_t node) {
  const std::vector<std::uint32_t> children = tree.children(node);
  std::vector<Entry> entries;
  for (const std::uint32_t child : children) {
    if (tree.nodes[child].kind == WrittenKind::object) entries.push_back({child});
  }
  return 10 * entries.size() >= 9 * children.size() ? entries : std::vector<Entry>();
}

void add_long_lists(const Part& whole, std::uint32_t node, std::vector<std::string> steps, std::vector<Part>& parts) {
  const WrittenTree& tree = *whole.tree;
  const bool is_list = tree.nodes[node].kind == WrittenKind::list;
  std::vector<Entry> entries = objects_in(tree, node);
  if (entries.size() >= (is_list ? few_siblings : enough_siblings)) {
    Part& part = parts.emplace_back(whole);
    part.entries = std::move(entries);
    part.prefix = std::move(steps);
    part.prefix.emplace_back("*");
    return;
  }
  if (is_list) return;
  for (const std::uint32_t child : tree.children(node)) {
    if (tree.nodes[child].kind < WrittenKind::list) continue;
    steps.push_back(tree.table.text(tree.nodes[child].key));
    add_long_lists(whole, child, steps, parts);
    steps.pop_back();
  }
}

using Layout = std::vector<std::uint64_t>;  // hashes of keys, sorted

// The outer keys, and those inside them where there are under three. Of a list, those of its first and last items.
Layout layout_of(const Part& part) {
  Layout layout;
  layout.reserve(part.tree ? std::min<std::size_t>(part.tree->nodes.size(), 64) : part.table->columns.size());
  std::string scratch;
  for (const TableColumn& column : part.table->columns) layout.push_back(hash_text(column.header));
  for (std::size_t end = 0; part.tree && end < std::min<std::size_t>(2, part.entries.size()); ++end) {
    const WrittenTree& tree = *part.tree;
    const auto key_of = [&](std::uint32_t node) { return hash_text(tree.table.text(tree.nodes[node].key, scratch)); };
    const std::vector<std::uint32_t> outer =
        tree.children((end == 0 ? part.entries.front() : part.entries.back()).index);
    for (const std::uint32_t node : outer) {
      layout.push_back(key_of(node));
      if (outer.size() >= 3 || tree.nodes[node].kind != WrittenKind::object) continue;
      for (const std::uint32_t inner : tree.children(node)) layout.push_back(mix(key_of(node), key_of(inner)));
    }
  }
  std::ranges::sort(layout);
  layout.erase(std::unique(layout.begin(), layout.end()), layout.end());
  return layout;
}

// Each layout joins the commoner one that it shares the most keys with: half of the fewer, and a quarter of the more.
std::vector<std::vector<Part>> clusters_of(std::vector<Part> parts, bool needs_all_keys) {
  std::map<Layout, std::vector<Part>> by_layout;
  std::vector<Layout> layouts(parts.size());
  for_each_batch(parts.size(), [&](Batch batch) {
    for (std::size_t index = batch.begin; index < batch.end; ++index) layouts[index] = layout_of(parts[index]);
  });
  for (std::size_t index = 0; index < parts.size(); ++index)
    by_layout[std::move(layouts[index])].push_back(std::move(parts[index]));
  std::vector<std::pair<std::ptrdiff_t, decltype(by_layout)::value_type*>> order;
  for (auto& group : by_layout) order.emplace_back(-std::ranges::count(group.second, false, &Part::is_changed), &group);
  std::ranges::stable_sort(order, {}, &decltype(order)::value_type::first);

  std::vector<std::vector<Part>> clusters;
  std::vector<std::size_t> sizes;
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> clusters_with;
  for (const auto& [count, group] : order) {
    constexpr std::size_t most_per_key = 64;  // keeps a key that nearly all layouts have from making this quadratic
    const Layout& layout = group->first;
    std::map<std::size_t, std::size_t> shared;
    for (const std::uint64_t key : needs_all_keys ? Layout() : layout) {
      for (const std::size_t cluster : clusters_with[key]) ++shared[cluster];
    }
    std::erase_if(shared, [&](const auto& entry) {
      const auto [fewer, more] = std::minmax({layout.size(), sizes[entry.first]});
      return 2 * entry.second < fewer || 4 * entry.second < more;
    });
    const auto best = std::ranges::max_element(shared, {}, &decltype(shared)::value_type::second);
    if (best != shared.end()) {
      std::ranges::move(group->second, std::back_inserter(clusters[best->first]));
      continue;
    }
    for (const std::uint64_t key : layout) {
      if (clusters_with[key].size() < most_per_key) clusters_with[key].push_back(clusters.size());
    }
    sizes.push_back(layout.size());
    clusters.push_back(std::move(group->second));
  }
  return clusters;
}

// Where each submission is a folder, its files of different names are different things.
void narrow_by_name(std::vector<Part> cluster, std::vector<std::vector<Part>>& families) {
  const auto name_of = [](const Part& part) { return file_name_of(part.file->document->path()); };
  // A file with keys is one part, and the tables of any other are next to each other.
  std::unordered_map<std::string_view, std::pair<std::size_t, const DataFile*>> files(cluster.size());
  for (const Part& part : cluster) {
    auto& [count, last] = files[name_of(part)];
    count += !part.is_changed && std::exchange(last, part.file) != part.file ? 1 : 0;
  }
  std::map<std::string_view, std::vector<Part>> by_name;
  for (Part& part : cluster) {
    const std::string_view name = name_of(part);
    by_name[files[name].first >= enough_siblings ? name : ""].push_back(std::move(part));
  }
  for (auto& [name, family] : by_name) families.push_back(std::move(family));
}

void add_lists_of_lone_files(const std::vector<Part>& lone, std::vector<std::vector<Part>>& families) {
  std::map<std::pair<std::string_view, std::vector<std::string>>, std::vector<Part>> lists;
  std::vector<Part> whole_files;
  for (const Part& whole : lone) {
    std::vector<Part> parts;
    if (whole.is_whole_file()) add_long_lists(whole, 0, {}, parts);
    if (parts.empty()) whole_files.push_back(whole);
    for (Part& part : parts) lists[{whole.file->document->path(), part.prefix}].push_back(std::move(part));
  }
  for (auto& [name, family] : lists) families.push_back(std::move(family));
  if (!whole_files.empty()) families.push_back(std::move(whole_files));
}

}  // namespace

bool is_named_by_config(const DataFile& file, const Context& context) {
  if (context.options.files.empty() || traits_of(file.format).is_page) return false;
  return file.named || folders_below_claim(file, context) == ".";
}

WrittenFile as_written(const DataFile& file, bool is_base, bool is_changed) {
  WrittenFile written{&file, is_base, is_changed};
  const auto add_part = [&](const Table& table, std::vector<Entry> entries, bool has_records) {
    written.parts.push_back({.file = &file,
                             .table = &table,
                             .tree = written.tree,
                             .entries = std::move(entries),
                             .is_base = is_base,
                             .is_changed = is_changed,
                             .has_records = has_records});
  };
  const auto add_table = [&](const Table& table, bool has_records) {
    std::vector<Entry> rows(table.rows.size());
    for (std::uint32_t row = 0; row < rows.size(); ++row) rows[row].index = row;
    add_part(table, std::move(rows), has_records);
  };
  if (!file.is_kept_as_written) {
    for (const auto& sheet : file.sheets) add_table(sheet->table, true);
  } else if (const std::optional<Format> format = keyed_format_of(file)) {
    written.tree = file.tree ? file.tree : std::make_shared<const WrittenTree>(read_tree(*file.document, *format));
    const WrittenTree& tree = *written.tree;
    const WrittenKind root = tree.nodes.empty() ? WrittenKind::null : tree.nodes.front().kind;
    std::vector<Entry> entries = root == WrittenKind::list ? objects_in(tree, 0) : std::vector<Entry>();
    if (root == WrittenKind::object) entries.emplace_back();
    add_part(tree.table, std::move(entries), !file.sheets.empty());
  } else {
    std::set<std::uint32_t> headers;
    for (const auto& sheet : file.sheets) headers.insert(sheet->table.header_span.begin);
    for (const Table& table : file.written) add_table(table, headers.contains(table.header_span.begin));
  }
  return written;
}

std::vector<WrittenFile> written_files(const Context& context) {
  const History* history = context.history;
  std::vector<WrittenFile> files;
  for (const DataFile& file : context.dataset.files)
    files.push_back({&file, false, history != nullptr && !history->reused.contains(file.document.get())});
  if (history != nullptr) {
    for (const DataFile& file : history->before->files) files.push_back({&file, true, false});
  }
  std::map<Shelf, std::pair<bool, bool>> shelves;  // whether any file may hold results, and whether any has changed
  const Schema& schema = context.options.catalog->general();
  const bool is_declared = context.options.has_declarations();
  const auto is_promising = [&](const DataFile& file) {
    return may_hold_results(file, schema) || is_named_by_config(file, context);
  };
  std::unordered_map<std::string, bool> is_of_program;  // by folder
  std::erase_if(files, [&](const WrittenFile& written) {
    const DataFile& file = *written.file;
    if ((history == nullptr && !file.is_kept_as_written) || (!file.tree && is_json_schema(*file.document))) return true;
    if (file.named || is_declared) return false;
    const auto [known, is_new] = is_of_program.try_emplace(folder_of(file.document->path()));
    if (is_new) known->second = is_in_folder_of_a_program(file, context);
    return known->second;
  });
  for (const WrittenFile& written : files) {
    auto& [promising, is_touched] = shelves[shelf_of(*written.file)];
    promising = promising || is_promising(*written.file);
    is_touched |= history == nullptr || written.is_changed;
  }
  std::erase_if(files, [&](const WrittenFile& written) {
    const auto [promising, is_touched] = shelves.at(shelf_of(*written.file));
    return !is_declared && (!promising || !is_touched);
  });
  parallel_for(files.size(), [&](std::size_t index) {
    WrittenFile& written = files[index];
    // YAML is slow to parse, and nearly all of it is configuration.
    const bool is_idle = !is_declared && !written.is_changed && keyed_format_of(*written.file) == Format::yaml &&
                         !is_promising(*written.file);
    if (!is_idle) written = as_written(*written.file, written.is_base, written.is_changed);
  });
  return files;
}

std::vector<std::vector<Part>> families_of(const std::vector<WrittenFile>& files) {
  std::map<std::pair<Shelf, bool>, std::vector<Part>> shelves;
  for (const WrittenFile& written : files) {
    for (const Part& part : written.parts) {
      if (!part.entries.empty() || !part.tree) shelves[{shelf_of(*part.file), part.tree != nullptr}].push_back(part);
    }
  }
  std::vector<std::vector<Part>> families;
  for (auto& [shelf, parts] : shelves) {
    const bool is_page = !shelf.second && traits_of(parts.front().file->format).is_page;
    for (std::vector<Part>& cluster : clusters_of(std::move(parts), is_page)) {
      const auto unchanged = static_cast<std::size_t>(std::ranges::count(cluster, false, &Part::is_changed));
      if (shelf.second && unchanged < few_siblings) {
        add_lists_of_lone_files(cluster, families);
      } else {
        narrow_by_name(std::move(cluster), families);
      }
    }
  }
  // Entries must come in the order of their files, whichever layout each has.
  const auto place_of = [](const Part& part) {
    return std::tuple(std::string_view(part.file->document->path()), part.is_base, part.table->header_span.begin);
  };
  for (std::vector<Part>& family : families) {
    if (!std::ranges::is_sorted(family, {}, place_of)) std::ranges::stable_sort(family, {}, place_of);
  }
  return families;
}

}  // namespace benchlint::expectations
