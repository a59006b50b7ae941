#include "server/workspace.h"

#include <fmt/core.h>

#include <algorithm>

#include "server/actions.h"
#include "server/diagnostics.h"
#include "system/paths.h"
#include "text/strings.h"

namespace benchlint::lsp {
namespace {

std::optional<std::string> folder_of_uri(std::string_view uri) {
  return path_of_uri(std::string(uri) + "/.");
}

}  // namespace

void Workspace::add_folder(std::string_view uri) {
  if (const std::optional<std::string> folder = folder_of_uri(uri)) folders_.push_back(*folder);
}

void Workspace::remove_folder(std::string_view uri) {
  std::erase(folders_, folder_of_uri(uri).value_or(""));
}

void Workspace::open(std::string_view uri, std::string_view text) {
  const std::optional<std::string> path = path_of_uri(uri);
  if (!path) return;
  places_.remember(*path, uri);
  buffers_[*path] = text;
  places_.set_marked(*path, text.starts_with(byte_order_mark));
  changed_.insert(*path);
}

void Workspace::edit(std::string_view uri, Json changes) {
  const auto buffer = buffers_.find(path_of_uri(uri).value_or(""));
  if (buffer == buffers_.end()) return;
  changed_.insert(buffer->first);
  std::string& text = buffer->second;
  for (const Json change : changes.items()) {
    const Json range = change["range"];
    const std::size_t begin = range.is_null() ? 0 : places_.offset_of(range["start"], text);
    const std::size_t end = range.is_null() ? text.size() : places_.offset_of(range["end"], text);
    if (end < begin) throw ProtocolError(ErrorCode::invalid_params, "a range ends before it starts");
    text.replace(begin, end - begin, change["text"].text());
    places_.set_marked(buffer->first, text.starts_with(byte_order_mark));
  }
}

void Workspace::close(std::string_view uri) {
  const std::string path = path_of_uri(uri).value_or("");
  if (buffers_.erase(path) == 0) return;
  places_.set_marked(path, false);
  changed_.insert(path);
  publish(path, "[]");
}

void Workspace::changed_on_disk(std::string_view uri) {
  const std::optional<std::string> path = path_of_uri(uri);
  if (path && !contains(*path, "/.git/")) changed_.insert(*path);
}

void Workspace::refresh() {
  // A config may have come or gone, so each file's project is found anew.
  std::map<ProjectRoot, std::vector<std::string>> open_files;
  std::map<std::string, ProjectRoot> roots;
  for (const auto& [path, text] : buffers_) {
    const ProjectRoot& root = roots[path] = root_of(path, buffers_, folders_);
    open_files[root].push_back(path);
    if (const auto known = roots_.find(path); known == roots_.end() || known->second != root) changed_.insert(path);
  }
  roots_ = std::move(roots);
  std::erase_if(projects_, [&](const auto& entry) { return !open_files.contains(entry.first); });

  const std::set<std::string> changed = std::exchange(changed_, {});
  for (const auto& [root, open] : open_files) {
    Project& project = projects_.try_emplace(root, root, buffers_, request_).first->second;
    const bool is_edited = std::ranges::any_of(open, [&](const std::string& path) { return changed.contains(path); });
    if (!is_edited && !project.has_new_policy() && !project.depends_on_any(changed)) continue;
    const std::unique_ptr<Run> before = project.check(today_);
    publish(project, open);
  }
}

void Workspace::publish(const std::string& path, const std::string& diagnostics) {
  JsonWriter json;
  json.begin_object().member("uri", places_.uri_of(path)).key("diagnostics").raw(diagnostics);
  channel_.send(call_message("textDocument/publishDiagnostics", json.end_object().take()));
}

void Workspace::publish(const Project& project, const std::vector<std::string>& open) {
  if (const std::optional<Failure>& failure = project.failure()) {
    for (const std::string& path : open) publish(path, diagnostics_of(*failure, path));
    return;
  }
  FindingsByPath findings = findings_by_path(project.run()->report);
  for (const std::string& path : open) publish(path, diagnostics_of(findings[path], places_));
}

std::optional<Workspace::Checked> Workspace::checked(std::string_view uri) {
  refresh();
  const auto root = roots_.find(path_of_uri(uri).value_or(""));
  if (root == roots_.end()) return std::nullopt;
  const Project& project = projects_.at(root->second);
  if (project.run() == nullptr) return std::nullopt;
  project.enter();
  return Checked{&project, root->first};
}

std::pair<const Project*, const Finding*> Workspace::find(std::string_view id) {
  refresh();
  std::vector<std::pair<const Project*, const Finding*>> found;
  for (const auto& [root, project] : projects_) {
    if (project.run() == nullptr) continue;
    for (const Finding* finding : findings_with_id(project.run()->report, id)) found.emplace_back(&project, finding);
  }
  if (found.size() != 1) {
    throw ProtocolError(ErrorCode::invalid_params,
                        fmt::format("{} finding has the ID {}", found.empty() ? "no" : "more than one", id));
  }
  found.front().first->enter();
  return found.front();
}

}  // namespace benchlint::lsp
