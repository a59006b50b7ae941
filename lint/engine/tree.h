#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "system/bytes.h"

namespace benchlint {

inline constexpr std::string_view config_name = "benchlint.toml";
inline constexpr std::string_view verdicts_name = "benchlint.verdicts.jsonl";

// Where files come from: the disk, or a revision in git. Paths are absolute, or relative to the current folder.
// Safe to call from several threads.
class Tree {
 public:
  enum class Entry : std::uint8_t { missing, file, folder };

  struct Identity {
    std::string key;       // equal for all the names of one file
    bool is_link = false;  // this name is a symbolic link
  };

  Tree() = default;
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;
  virtual ~Tree() = default;

  virtual Entry kind(const std::string& path) const = 0;
  // Throws Failure.
  virtual Bytes read(const std::string& path) const = 0;
  // The files below a folder that git would see, sorted, each as folder/name, with no leading "./".
  virtual std::vector<std::string> walk(const std::string& folder) const = 0;
  // As the disk has it, unless a tree keeps links of its own.
  virtual Identity identity(const std::string& path) const;
};

const Tree& disk();

}  // namespace benchlint
