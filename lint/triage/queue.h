#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "verdicts/anchor.h"
#include "verdicts/checked_files.h"
#include "verdicts/verdicts.h"

namespace benchlint {

// A finding as a maintainer answers it: folded, with what has been said about it.
struct Item {
  const Finding* finding = nullptr;
  const Verdict* verdict = nullptr;  // that stands
  const Verdict* lapsed = nullptr;   // that stood until a record changed
  std::uint64_t stamp = 0;           // in a served page: changes with its rows and its verdict
  double priority = 0;
  std::shared_ptr<const Finding> gathered;  // holds `finding`, where reports show its members one by one

  // The verdict's name, or "open".
  std::string_view state() const { return verdict == nullptr ? "open" : name_of(verdict->answer); }
};

// Throws Failure if a comment accepts the item, since only an edit of its page takes that back.
void refuse_reopening_a_comment(const Item& item);

// Accepted findings are folded apart from the rest, so a folded one may have taken a shown one's fingerprint.
void keep_ids_apart(std::span<Finding> accepted, std::span<const Finding> shown);

// Open findings first, then the confirmed, the deferred and the accepted; each by priority_of().
// Both lists are folded.
std::vector<Item> queue_of(std::span<const Finding> shown, std::span<const Finding> accepted, const Review& review);

// The entries of the queue as people go through it: items with one cause and one verdict, five or more, become one, in
// the place of the first.
std::vector<Item> gathered(std::span<const Item> items);

// A maintainer's answer, to any number of findings.
struct Reply {
  Answer answer = Answer::deferred;
  std::string reason;
  std::string by;
  std::string at;
};

// The findings of checked files in the order of queue_of, with all that its items point at.
class Queue {
 public:
  explicit Queue(CheckedFiles checked);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  ~Queue() = default;

  const Corpus& corpus() const { return *corpus_; }
  const Verdicts& verdicts() const { return review_.verdicts; }
  const std::vector<Item>& items() const { return items_; }
  const Verdict* stored_for(const Finding& member) const { return review_.applied.stored_for(member); }

  // Hashes its rule, and the file and the bytes that it is about.
  std::uint64_t evidence_of(const Finding& member) const;
  // On one of the members of an item's finding.
  Verdict verdict_on(const Finding& member, const Item& item, const Reply& reply) const;

 private:
  std::shared_ptr<const Corpus> corpus_;
  Review review_;
  mutable Anchors anchors_;
  std::vector<Finding> shown_;
  std::vector<Item> items_;
};

bool looks_like_id(std::string_view word);

// The fingerprints that a user's ID means: of a folded finding's members, of one member, or of a verdict whose
// finding is not in the queue. Throws Failure unless the ID is the start of exactly one.
std::vector<std::uint64_t> resolve_id(std::string_view id, std::span<const Item> queue, const Verdicts& verdicts);

// The finding that a user's ID means, with the item that it is or is a member of. Throws Failure as resolve_id does.
std::pair<Item, const Finding*> finding_with_id(std::string_view id, std::span<const Item> queue);

// git's user.name, else the login name.
std::string default_author();
// "2026-10-03T14:07:31Z".
std::string time_now();

}  // namespace benchlint
