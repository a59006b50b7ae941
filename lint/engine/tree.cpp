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
#include "system/paths.h"
#include "system/process.h"
#include "text/strings.h"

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

bool is_regular(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

std::string with_final_slash(const std::string& folder) {
  return folder.substr(0, folder.find_last_not_of('/') + 1) + '/';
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
  std::vector<std::string> files;  // relative to the top
  std::set<std::string> hiding;    // the repositories in which a pattern hid something

  void visit(const std::string& below) {
    const std::string folder = top + below;
    const std::vector<FolderEntry> entries = list_folder(folder, prefix + below);
    const std::size_t entered = ignores.enter(folder);
    bool has_hidden = false;
    for (const auto& [name, type] : entries) {
      if (ignores.hide(folder, name, type == DT_DIR)) {
        has_hidden = true;
      } else if (type == DT_DIR) {
        visit(below + name + '/');
      } else if (type == DT_REG || (type == DT_LNK && is_regular(folder + name))) {
        files.push_back(below + name);
      }
    }
    if (const std::optional<std::string> root = has_hidden ? repository_root(folder) : std::nullopt)
      hiding.insert(*root);
    ignores.leave(entered);
  }

  // Ignore patterns do not apply to the files that git tracks.
  void add_tracked_files() {
    for (const std::string& root : hiding) {
      const Finished tracked = run_program({"git", "-C", root, "-c", "core.fsmonitor=false", "ls-files", "-z",
                                            "--cached", "--ignored", "--exclude-standard"});
      for (const std::string_view name : split(tracked.out, '\0')) {
        const std::string path = with_final_slash(root).append(name);
        if (path.starts_with(top) && is_regular(path)) files.push_back(path.substr(top.size()));
      }
    }
  }
};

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
    found.add_tracked_files();
    std::sort(found.files.begin(), found.files.end());
    found.files.erase(std::unique(found.files.begin(), found.files.end()), found.files.end());
    for (std::string& file : found.files) file.insert(0, found.prefix);
    return std::move(found.files);
  }
};

}  // namespace

Tree::Identity Tree::identity(const std::string& path) const {
  struct stat status {};
  if (path == "-" || lstat(path.c_str(), &status) != 0) return {path};
  const bool is_link = S_ISLNK(status.st_mode);
  if (is_link && stat(path.c_str(), &status) != 0) return {path};
  // Some network file systems give all their files one number.
  if (status.st_ino == 0) return {resolved_path(path), is_link};
  return {fmt::format("{}:{}", status.st_dev, status.st_ino), is_link};
}

const Tree& disk() {
  static const Disk tree;
  return tree;
}

}  // namespace benchlint
