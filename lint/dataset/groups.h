#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dataset/sheet.h"

namespace benchlint {

// Sets of records with equal keys. Members ascend; the order of the sets depends only on the keys.
class Groups {
 public:
  Groups() = default;
  // `keys` are hashes, by RecordId. A key of 0 joins no group. Groups of fewer than `least` records are left out.
  Groups(std::span<const std::uint64_t> keys, std::size_t least);

  std::size_t size() const { return ends_.size(); }
  std::span<const RecordId> operator[](std::size_t group) const {
    const std::uint32_t begin = group == 0 ? 0 : ends_[group - 1];
    return {members_.data() + begin, ends_[group] - begin};
  }

 private:
  std::vector<RecordId> members_;
  std::vector<std::uint32_t> ends_;
};

}  // namespace benchlint
