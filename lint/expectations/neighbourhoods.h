#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "dataset/dataset.h"

// The files around one that gives no results, which show whether it should have.
namespace benchlint::expectations {

// From the nearest: the file's folder, its name in the folders beside that, and any file in those.
std::vector<std::string> neighbourhoods_of(const std::string& path);

struct Neighbourhood {
  std::size_t files = 0;
  std::vector<const DataFile*> results;
};

class Neighbourhoods {
 public:
  void add(const DataFile& file, bool has_results);
  // From the nearest. One may be empty.
  std::vector<const Neighbourhood*> around(const std::string& path) const;

 private:
  std::map<std::string, Neighbourhood> by_name_;
};

}  // namespace benchlint::expectations
