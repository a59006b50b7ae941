#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/tree.h"
#include "system/failure.h"

namespace benchlint::fuzz {

// One folder of files, so that no input can make a target read the disk.
class MemoryTree : public Tree {
 public:
  std::map<std::string, std::string> files;

  Entry kind(const std::string& path) const override {
    if (path == ".") return Entry::folder;
    return files.contains(path) ? Entry::file : Entry::missing;
  }
  Bytes read(const std::string& path) const override {
    if (!files.contains(path)) throw Failure("cannot read " + path);
    return Bytes(files.at(path));
  }
  std::vector<std::string> walk(const std::string& /*folder*/) const override {
    std::vector<std::string> names;
    for (const auto& [name, content] : files) names.push_back(name);
    return names;
  }
};

}  // namespace benchlint::fuzz
