#include "expectations/neighbourhoods.h"

#include "system/paths.h"

namespace benchlint::expectations {

std::vector<std::string> neighbourhoods_of(const std::string& path) {
  const std::string folder = folder_of(path);
  const std::string extension(extension_of(path));
  if (folder == ".") return {"*" + extension};
  const std::string above = folder_of(folder) + "/*/";
  return {folder + "/*" + extension, above + std::string(file_name_of(path)), above + "*" + extension};
}

void Neighbourhoods::add(const DataFile& file, bool has_results) {
  for (const std::string& name : neighbourhoods_of(file.document->path())) {
    Neighbourhood& neighbourhood = by_name_[name];
    ++neighbourhood.files;
    if (has_results) neighbourhood.results.push_back(&file);
  }
}

std::vector<const Neighbourhood*> Neighbourhoods::around(const std::string& path) const {
  static const Neighbourhood empty;
  std::vector<const Neighbourhood*> all;
  for (const std::string& name : neighbourhoods_of(path)) {
    const auto found = by_name_.find(name);
    all.push_back(found == by_name_.end() ? &empty : &found->second);
  }
  return all;
}

}  // namespace benchlint::expectations
