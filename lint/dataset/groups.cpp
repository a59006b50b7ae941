#include "dataset/groups.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "system/parallel.h"

namespace benchlint {
namespace {

struct Keyed {
  std::uint64_t key;
  RecordId id;

  auto operator<=>(const Keyed&) const = default;
};

constexpr int bucket_bits = 8;
constexpr std::size_t buckets = std::size_t{1} << bucket_bits;

std::size_t bucket_of(std::uint64_t key) {
  return key >> (64 - bucket_bits);
}

// The keys, split by their top bits into buckets small enough to stay in the cache while they are sorted.
struct Partition {
  PageArray<Keyed> items;
  std::vector<std::size_t> starts;

  explicit Partition(std::span<const std::uint64_t> keys) : starts(buckets + 1) {
    constexpr std::size_t stretch = 65536;
    const std::size_t stretches = (keys.size() + stretch - 1) / stretch;
    const auto each_key = [&](std::size_t part, const auto& visit) {
      for (std::size_t at = part * stretch; at < std::min(keys.size(), (part + 1) * stretch); ++at) {
        if (keys[at] != 0) visit(at);
      }
    };
    std::vector<std::size_t> next(stretches * buckets);
    parallel_for(stretches, [&](std::size_t part) {
      each_key(part, [&](std::size_t at) { ++next[part * buckets + bucket_of(keys[at])]; });
    });
    std::size_t total = 0;
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
      for (std::size_t part = 0; part < stretches; ++part) total += std::exchange(next[part * buckets + bucket], total);
      starts[bucket + 1] = total;
    }
    items = PageArray<Keyed>(total);
    parallel_for(stretches, [&](std::size_t part) {
      each_key(part, [&](std::size_t at) {
        items[next[part * buckets + bucket_of(keys[at])]++] = {keys[at], static_cast<RecordId>(at)};
      });
    });
  }
};

struct Found {
  std::vector<RecordId> members;
  std::vector<std::uint32_t> sizes;
};

// Hashes are spread evenly, so one counting pass over their next bits leaves almost nothing to sort.
class BucketSorter {
 public:
  void collect(std::span<const Keyed> items, std::size_t least, Found& found) {
    const int bits = std::min(static_cast<int>(std::bit_width(items.size())) + 1, 16);
    const auto slot_of = [&](const Keyed& item) { return item.key << bucket_bits >> (64 - bits); };
    ends_.assign(std::size_t{1} << bits, 0);
    for (const Keyed& item : items) ++ends_[slot_of(item)];
    std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0U);
    sorted_.resize(items.size());
    for (const Keyed& item : items) sorted_[ends_[slot_of(item)]++] = item;

    for (auto begin = sorted_.begin(); begin != sorted_.end();) {
      const auto end = sorted_.begin() + ends_[slot_of(*begin)];
      if (static_cast<std::size_t>(end - begin) >= least) collect_slot({begin, end}, least, found);
      begin = end;
    }
  }

 private:
  static void collect_slot(std::span<Keyed> slot, std::size_t least, Found& found) {
    if (!std::is_sorted(slot.begin(), slot.end())) std::sort(slot.begin(), slot.end());
    for (std::size_t begin = 0, end = 0; begin < slot.size(); begin = end) {
      while (end < slot.size() && slot[end].key == slot[begin].key) ++end;
      if (end - begin < least) continue;
      for (std::size_t at = begin; at < end; ++at) found.members.push_back(slot[at].id);
      found.sizes.push_back(static_cast<std::uint32_t>(end - begin));
    }
  }

  std::vector<std::uint32_t> ends_;
  std::vector<Keyed> sorted_;
};

}  // namespace

Groups::Groups(std::span<const std::uint64_t> keys, std::size_t least) {
  const Partition partition(keys);
  const std::size_t tasks = keys.size() > 2 * Batch::size ? 16 : 1;
  std::vector<Found> found(tasks);
  parallel_for(tasks, [&](std::size_t task) {
    BucketSorter sorter;
    for (std::size_t bucket = task * buckets / tasks; bucket < (task + 1) * buckets / tasks; ++bucket) {
      const std::size_t begin = partition.starts[bucket];
      sorter.collect(partition.items.view().subspan(begin, partition.starts[bucket + 1] - begin), least, found[task]);
    }
  });
  std::size_t total = 0;
  for (const Found& part : found) total += part.members.size();
  members_.reserve(total);
  std::uint32_t end = 0;
  for (const Found& part : found) {
    members_.insert(members_.end(), part.members.begin(), part.members.end());
    for (const std::uint32_t size : part.sizes) ends_.push_back(end += size);
  }
}

}  // namespace benchlint
