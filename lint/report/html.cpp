#include "report/formats.h"
#include "triage/view/views.h"

namespace benchlint {

std::string write_html(const Report& report, const Presentation& /*presentation*/) {
  const Review& review = *report.review;
  // A change did not add the accepted findings.
  std::vector<Finding> accepted = report.change ? std::vector<Finding>() : review.applied.accepted;
  keep_ids_apart(accepted, report.findings);
  const std::vector<Item> queue = gathered(queue_of(report.findings, accepted, review));
  std::vector<std::string> notices = report.notices;
  if (report.change) notices.push_back(summary_sentences(report).back());
  return saved_page({*report.corpus, queue, review.verdicts.path, notices});
}

}  // namespace benchlint
