#include "provenance/citations.h"

#include <fmt/core.h>
#include <nettle/sha2.h>

#include <array>
#include <unordered_map>

#include "text/strings.h"
#include "values/link.h"

namespace benchlint {
namespace {

class SourceList {
 public:
  void add_file(const std::string& path, Record record) { entry("file " + path, path, true).records.push_back(record); }

  void add_remote(std::string_view link, Record record) {
    key_ = link.substr(0, link.find('#'));
    auto written = by_spelling_.find(key_);
    if (written == by_spelling_.end()) {
      const std::string address = address_of(link);
      CitedSource& source = entry(normal_link(address), address, false);
      source.spellings.push_back(address);
      written = by_spelling_.emplace(key_, &source - sources_.data()).first;
    }
    sources_[written->second].records.push_back(record);
  }

  std::vector<CitedSource> take() { return std::move(sources_); }

 private:
  CitedSource& entry(const std::string& key, const std::string& address, bool is_file) {
    const auto [found, is_new] = by_meaning_.try_emplace(key, sources_.size());
    if (is_new) sources_.push_back({address, is_file});
    return sources_[found->second];
  }

  std::vector<CitedSource> sources_;
  std::unordered_map<std::string, std::size_t> by_meaning_;
  std::unordered_map<std::string, std::size_t> by_spelling_;
  std::string key_;
};

}  // namespace

std::vector<CitedSource> cited_sources(Context& context) {
  const std::vector<UnusualLinks::Entry>& unusual = context.shared<UnusualLinks>().entries();
  auto next = unusual.begin();
  SourceList list;
  std::string scratch;
  for (const Sheet* sheet : context.dataset.sheets) {
    const Column* column = sheet->find(fields::source);
    for (std::size_t row = 0; column != nullptr && row < sheet->size(); ++row) {
      const Record record = (*sheet)[row];
      const Link* link = next != unusual.end() && next->record == record ? (next++)->link : nullptr;
      if (link != nullptr && link->kind == Link::Kind::file) {
        list.add_file(link->path, record);
      } else if (link != nullptr ? link->kind == Link::Kind::remote : !sheet->is_mirrored(row)) {
        list.add_remote(record.text(*column, scratch), record);
      }
    }
  }
  return list.take();
}

std::vector<CitedSource> cited_files(Context& context) {
  SourceList list;
  for (const UnusualLinks::Entry& entry : context.shared<UnusualLinks>().entries()) {
    if (entry.link->kind == Link::Kind::file) list.add_file(entry.link->path, entry.record);
  }
  return list.take();
}

std::string address_of(std::string_view link) {
  const std::string_view whole = link.substr(0, link.find('#'));
  if (contains(whole, "://") || !is_document_id(whole)) return std::string(whole);
  if (starts_ignoring_case(whole, "arxiv")) return "https://arxiv.org/abs/" + std::string(trim(whole.substr(6)));
  return "https://doi.org/" + std::string(whole.substr(whole.find("10.")));
}

std::string snapshot_name(std::string_view address) {
  sha256_ctx state{};
  sha256_init(&state);
  sha256_update(&state, address.size(), reinterpret_cast<const std::uint8_t*>(address.data()));
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  // Nettle 4 dropped the length.
  [](auto finish, sha256_ctx* from, std::uint8_t* to) {
    if constexpr (std::is_invocable_v<decltype(finish), sha256_ctx*, std::uint8_t*>) {
      finish(from, to);
    } else {
      finish(from, SHA256_DIGEST_SIZE, to);
    }
  }(&sha256_digest, &state, digest.data());
  std::string name;
  for (const std::uint8_t byte : digest) name += fmt::format("{:02x}", byte);
  return name;
}

Finding finding_about(const CitedSource& source, const std::vector<Record>& records) {
  const auto place_of = [](Record record) { return record.place(*record.sheet->find(fields::source)); };
  Finding finding = finding_at(place_of(records.front()), normal_link(source.address));
  finding.record = records.front();
  finding.sheet = records.front().sheet;
  finding.field = "source";
  for (std::size_t at = 1; at < records.size(); ++at)
    relate(finding, records[at], place_of(records[at]), "the same source");
  return finding;
}

}  // namespace benchlint
