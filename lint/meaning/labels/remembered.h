#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "meaning/labels/label_parts.h"

namespace benchlint {

// The parts of the texts that were taken apart before, since the files of a repository repeat their headers and
// headings. Safe to share by threads.
class RememberedParts {
 public:
  template <class Parse>
  std::shared_ptr<const LabelParts> of(std::uint64_t hash, const Parse& parse) {
    constexpr std::size_t most_remembered = 20'000;
    std::unique_lock lock(mutex_);
    if (const auto found = by_hash_.find(hash); found != by_hash_.end()) return found->second;
    lock.unlock();
    auto parts = std::make_shared<const LabelParts>(parse());
    lock.lock();
    if (by_hash_.size() < most_remembered) by_hash_.emplace(hash, parts);
    return parts;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, std::shared_ptr<const LabelParts>> by_hash_;
};

}  // namespace benchlint
