#include "read/json/layout.h"

#include <algorithm>
#include <iterator>

#include "read/json/records.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

// One walk from the leaves up. A list of objects that holds results is a branch. Each object also gets a shape: which
// results it holds, and how deep. Where several members of an object have like shapes, their keys are names, such as
// of models or buckets, and they are the entries of a map, which is a branch too. All else is flattened into leaves.
namespace benchlint {
namespace {

// What the walk found under one member.
struct Subtree {
  JsonMember* member = nullptr;
  std::string name;
  JsonLayout layout;
  std::vector<std::uint64_t> shape;  // sorted; empty when it holds no result
  bool has_own_text = false;
  bool is_tools_own = false;  // its paths are those by which a tool's output is recognised

  void absorb(Subtree inner) {
    std::move(inner.layout.leaves.begin(), inner.layout.leaves.end(), std::back_inserter(layout.leaves));
    std::move(inner.layout.branches.begin(), inner.layout.branches.end(), std::back_inserter(layout.branches));
    for (const std::uint64_t part : inner.shape) shape.push_back(mix(part, 0));
    is_tools_own = is_tools_own || inner.is_tools_own;
  }
};

bool are_alike(const Subtree& left, const Subtree& right) {
  if (left.shape.empty() || left.member->kind != right.member->kind) return false;
  const auto is_shared = [&](std::uint64_t part) {
    return std::binary_search(left.shape.begin(), left.shape.end(), part);
  };
  const auto shared = static_cast<std::size_t>(std::count_if(right.shape.begin(), right.shape.end(), is_shared));
  return shared * 2 >= std::max(left.shape.size(), right.shape.size());
}

class LayoutWalker {
 public:
  LayoutWalker(const Region& region, KeyLookup& lookup, bool every_list)
      : region_(region), lookup_(lookup), every_list_(every_list) {}

  // `is_measured`: a key on the way to the object names a result.
  void walk_object(JsonMember& object, const std::string& prefix, bool is_measured, Subtree& tree) {
    std::vector<Subtree> members;
    members.reserve(object.members.size());
    for (JsonMember& member : object.members) {
      members.push_back(walk_member(member, prefix, is_measured));
      const std::string_view value = region_.document.text(member.span);
      tree.has_own_text = tree.has_own_text || (value.starts_with('"') && !is_numeric_value(value));
    }
    const std::vector<bool> is_entry = entries_among(members, is_measured);
    JsonBranch map{.keys = keys_, .is_map = true};
    for (std::size_t index = 0; index < members.size(); ++index) {
      if (is_entry[index]) {
        map.members.push_back(members[index].member);
        members[index].layout = {};
      }
      tree.absorb(std::move(members[index]));
    }
    if (!map.members.empty()) tree.layout.branches.push_back(std::move(map));
    std::sort(tree.shape.begin(), tree.shape.end());
    tree.shape.erase(std::unique(tree.shape.begin(), tree.shape.end()), tree.shape.end());
  }

 private:
  Subtree walk_member(JsonMember& member, const std::string& prefix, bool is_measured) {
    constexpr std::size_t longest_name = 200;
    Subtree tree{.member = &member, .name = shortened(json_key(region_.document, member.key), longest_name)};
    const std::string path = prefix + tree.name;
    keys_.push_back({tree.name, member.key});
    if (member.kind == JsonMember::Kind::object) {
      walk_object(member, shortened(path, longest_name) + ".", is_measured || is_result(lookup_.path(tree.name)), tree);
      set_scope(tree, path);
    } else if (member.kind == JsonMember::Kind::records) {
      walk_list(member, path, tree);
    } else {
      const KnownHeader* by_path = prefix.empty() ? nullptr : lookup_.path(path);
      const KnownHeader* by_key = lookup_.key(tree.name);
      const bool names_result = is_result(by_path) || is_result(by_key);
      tree.layout.leaves.push_back({path, member.key, member.span, names_result || is_measured});
      tree.is_tools_own = by_path != nullptr && by_path->is_telltale;
      const bool is_telltale = by_key != nullptr && by_key->is_telltale;
      if ((names_result || is_telltale) && has_number(member.span)) tree.shape = {hash_text(tree.name)};
    }
    keys_.pop_back();
    return tree;
  }

  void walk_list(JsonMember& list, const std::string& path, Subtree& tree) {
    if (every_list_ || lookup_.survey(list.span).has_results) {
      tree.layout.branches.push_back({.keys = keys_, .members = {&list}});
      tree.shape = {1};
      return;
    }
    // "gpus": [{"name": "X"}] describes the set-up.
    std::vector<Problem> problems;
    if (list.list.records.size() == 1 && list.list.problems.empty() && keys_.size() < limits::nesting) {
      const Span only = list.list.records[0];
      JsonMember object = outline_at(region_.part(only.begin, only.end), only.begin, problems);
      Subtree inner;
      walk_object(object, path + ".", false, inner);
      if (problems.empty() && inner.layout.branches.empty()) tree.layout.leaves = std::move(inner.layout.leaves);
    }
    if (tree.layout.leaves.empty()) tree.layout.leaves.push_back({path, list.key, list.span});
  }

  bool has_number(Span value) const {
    const std::string_view text = region_.document.text(value);
    return is_numeric_value(text.starts_with('[') ? text.substr(skip_space(text, 1)) : text);
  }

  // A stray timing among many settings, or under a key such as "model", leaves an object one of settings.
  void set_scope(Subtree& tree, const std::string& path) {
    constexpr std::size_t stray = 8;
    std::vector<JsonLeaf>& leaves = tree.layout.leaves;
    if (tree.layout.branches.empty()) {
      const auto results = static_cast<std::size_t>(
          std::count_if(leaves.begin(), leaves.end(), [](const JsonLeaf& leaf) { return leaf.is_result; }));
      if (tree.shape.empty() || results * stray < leaves.size()) return;
      const KnownHeader* known = lookup_.path(tree.name);
      if (known != nullptr && known->kind == KnownHeader::Kind::text && !known->is_qualifier) return;
    }
    for (JsonLeaf& leaf : leaves) {
      if (leaf.scope.empty()) leaf.scope = path + ".";
    }
  }

  std::vector<bool> entries_among(const std::vector<Subtree>& members, bool is_measured) {
    constexpr int most_tried = 3;
    int tried = 0;
    for (const Subtree& first : members) {
      if (first.shape.empty() || first.member->kind == JsonMember::Kind::scalar) continue;
      std::vector<const Subtree*> alike;
      for (const Subtree& other : members) {
        if (are_alike(first, other)) alike.push_back(&other);
      }
      if (alike.size() > 1 && make_a_map(alike, members.size(), is_measured)) return marked(alike, members);
      if (++tried == most_tried) break;
    }
    return std::vector<bool>(members.size());
  }

  // A few plain objects, such as "baseline" and "tuned", stay in their record, beside what is worked out from them. A
  // few lists are a table each. Under a key that names the measurement, the path must stay whole.
  bool make_a_map(const std::vector<const Subtree*>& alike, std::size_t members, bool is_measured) {
    constexpr std::size_t few_objects = 3;
    constexpr std::size_t few_lists = 16;
    const auto is_no_name = [&](const Subtree* entry) {
      const KnownHeader* known = lookup_.path(entry->name);
      return entry->is_tools_own || (known != nullptr && (known->is_result || known->is_qualifier));
    };
    const auto is_number = [](const Subtree* entry) { return all_digits(entry->name); };
    const auto needs_a_row = [](const Subtree* entry) {
      return entry->has_own_text || !entry->layout.branches.empty();
    };
    if (std::all_of(alike.begin(), alike.end(), is_number)) return true;
    // Among many names, one may look like a measurement by chance.
    if (alike.size() > few_lists) return std::count_if(alike.begin(), alike.begin() + few_lists, is_no_name) < 4;
    if (is_measured || alike[0]->member->kind == JsonMember::Kind::records) return false;
    if (std::any_of(alike.begin(), alike.end(), is_no_name)) return false;
    return alike.size() == members || alike.size() > few_objects ||
           std::any_of(alike.begin(), alike.end(), needs_a_row);
  }

  // Where most members are entries and all are objects, the rest are entries too: runs that failed, or gave more.
  std::vector<bool> marked(const std::vector<const Subtree*>& alike, const std::vector<Subtree>& members) const {
    const auto is_of_kind = [&](const Subtree& any) { return any.member->kind == alike[0]->member->kind; };
    const bool are_all = !keys_.empty() && alike.size() * 4 >= members.size() * 3 &&
                         std::all_of(members.begin(), members.end(), is_of_kind);
    std::vector<bool> is_entry(members.size(), are_all);
    for (const Subtree* entry : alike) is_entry[static_cast<std::size_t>(entry - members.data())] = true;
    return is_entry;
  }

  const Region& region_;
  KeyLookup& lookup_;
  bool every_list_;
  std::vector<Passage> keys_;  // on the way to the member that is being walked
};

}  // namespace

JsonLayout layout_of(JsonMember& object, const Region& region, KeyLookup& lookup, bool every_list) {
  Subtree tree;
  LayoutWalker(region, lookup, every_list).walk_object(object, "", false, tree);
  return std::move(tree.layout);
}

}  // namespace benchlint
