#include "engine/tree.h"

#include <dirent.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <set>
#include <system_error>

#include "engine/ignores.h"
#include "system/failure.h"

namespace benchlint {
namespace {

[[noreturn]] void cannot_list(const std::string& folder) {
  const std::string cause = std::generic_category().message(errno);
  throw Failure(fmt::format("cannot read the folder {}: {}", folder.empty() ? "." : folder, cause));
}

// "" for a link that leads nowhere, or round in a loop.
std::string resolved_path(const std::string& path) {
  std::array<char, PATH_MAX> buffer{};
  return realpath(path.c_str(), buffer.data()) != nullptr ? buffer.data() : "";
}

struct FolderEntry {
  std::string name;
  unsigned char type;
};

std::vector<FolderEntry> list_folder(const std::string& path, const std::string& shown) {
  const auto close_folder = [](DIR* open) { closedir(open); };
  const std::unique_ptr<DIR, decltype(close_folder)> folder(opendir(path.c_str()), close_folder);
  if (!folder) cannot_list(shown);
  std::vector<FolderEntry> entries;
  while (true) {
    errno = 0;
    const dirent* entry = readdir(folder.get());
    if (entry == nullptr && errno != 0) cannot_list(shown);
    if (entry == nullptr) return entries;
    FolderEntry found{static_cast<const char*>(entry->d_name), entry->d_type};
    if (found.name == "." || found.name == ".." || found.name == ".git") continue;
    struct stat status {};
    if (found.type == DT_UNKNOWN && lstat((path + found.name).c_str(), &status) == 0) {
      found.type = static_cast<unsigned char>(IFTODT(status.st_mode));
    }
    entries.push_back(std::move(found));
  }
}

// Like git, it enters no linked folder, and passes over pipes, sockets and devices.
struct FolderWalk {
  std::string top;     // absolute, with a final slash
  std::string prefix;  // the same folder as the user named it
  Ignores ignores;
  std::vector<std::string> files;  // these two are relative to the top
  std::vector<std::string> links;

  void visit(const std::string& below) {
    const std::string folder = top + below;
    const std::vector<FolderEntry> entries = list_folder(folder, prefix + below);
    const std::size_t entered = ignores.enter(folder);
    for (const auto& [name, type] : entries) {
      if (ignores.hide(folder, name, type == DT_DIR)) continue;
      if (type == DT_DIR) visit(below + name + '/');
      if (type == DT_REG) files.push_back(below + name);
      if (type == DT_LNK) links.push_back(below + name);
    }
    ignores.leave(entered);
  }

  // A link such as latest.csv, to a file that is read anyway, would make each of its records a duplicate.
  void add_linked_files() {
    if (links.empty()) return;
    std::set<std::string> seen;
    for (const std::string& file : files) seen.insert(top + file);
    std::sort(links.begin(), links.end());
    for (const std::string& link : links) {
      const std::string target = resolved_path(top + link);
      struct stat status {};
      const bool is_file = stat(target.c_str(), &status) == 0 && S_ISREG(status.st_mode);
      if (is_file && seen.insert(target).second) files.push_back(link);
    }
  }
};

std::string with_final_slash(const std::string& folder) {
  return folder.substr(0, folder.find_last_not_of('/') + 1) + '/';
}

class Disk : public Tree {
 public:
  Entry kind(const std::string& path) const override {
    struct stat status {};
    if (stat(path.c_str(), &status) == 0) return S_ISDIR(status.st_mode) ? Entry::folder : Entry::file;
    // Something is there, and reading it will say what is wrong with it.
    return errno == ELOOP || errno == EACCES ? Entry::file : Entry::missing;
  }

  Bytes read(const std::string& path) const override { return Bytes::of_file(path); }

  std::vector<std::string> walk(const std::string& folder) const override {
    const std::string named = folder.empty() ? "." : folder;
    const std::string real = resolved_path(named);
    if (real.empty()) cannot_list(named);
    FolderWalk found{.top = with_final_slash(real), .prefix = with_final_slash(named)};
    while (found.prefix.starts_with("./")) found.prefix.erase(0, found.prefix.find_first_not_of('/', 1));
    found.ignores = Ignores::above(found.top);
    found.visit("");
    found.add_linked_files();
    std::sort(found.files.begin(), found.files.end());
    for (std::string& file : found.files) file.insert(0, found.prefix);
    return std::move(found.files);
  }
};

}  // namespace

const Tree& disk() {
  static const Disk tree;
  return tree;
}

}  // namespace benchlint
