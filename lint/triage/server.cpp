#include "triage/server.h"

#include <fmt/core.h>
#include <simdjson.h>
#include <unistd.h>

#include <charconv>
#include <filesystem>

#include "system/failure.h"
#include "system/platform.h"
#include "system/process.h"
#include "text/strings.h"
#include "text/wording.h"
#include "triage/view/views.h"

namespace benchlint {
namespace {

struct Response {
  int status = 200;
  std::string_view type = "application/json";
  std::string body;
};

Response refusal(int status, std::string_view cause) {
  return {.status = status, .body = JsonWriter().begin_object().member("error", cause).end_object().take()};
}

std::string_view text_member(simdjson::dom::object request, const char* key) {
  std::string_view text;
  if (request[key].get(text) != simdjson::SUCCESS) throw Failure(fmt::format("the request has no text \"{}\"", key));
  return text;
}

ShownFinding shown_in(simdjson::dom::object object) {
  return {text_member(object, "id"), object["stamp"].error() == simdjson::SUCCESS ? text_member(object, "stamp") : ""};
}

// The request names one finding itself, or several under "items".
std::vector<ShownFinding> all_shown_in(simdjson::dom::object request) {
  simdjson::dom::array items;
  if (request["items"].get(items) != simdjson::SUCCESS) return {shown_in(request)};
  std::vector<ShownFinding> shown;
  for (const simdjson::dom::element item : items) {
    simdjson::dom::object object;
    if (item.get(object) != simdjson::SUCCESS) throw Failure("each of \"items\" must be an object");
    shown.push_back(shown_in(object));
  }
  return shown;
}

std::optional<std::size_t> revision_in(std::string_view route) {
  const std::string_view digits = route.substr(route.find('/') + 1);
  std::size_t revision = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), revision).ec != std::errc()) return {};
  return revision;
}

std::string give_answer(Session& session, simdjson::dom::object request) {
  const std::string_view name = text_member(request, "verdict");
  const std::optional<Answer> answer = answer_named(name);
  if (!answer && name != "open") throw Failure(fmt::format("{} is not a verdict", in_quotes(name)));
  return session.answer(all_shown_in(request), answer, text_member(request, "reason"));
}

Response respond_to_post(Session& session, std::string_view route, const std::string& body) {
  simdjson::dom::parser parser;
  simdjson::dom::object request;
  if (parser.parse(body).get(request) != simdjson::SUCCESS) return refusal(400, "the request is not a JSON object");
  if (route == "answer") return {.body = give_answer(session, request)};
  if (route == "fix") return {.body = session.fix(shown_in(request))};
  if (route == "correct" || route == "trial") {
    std::uint64_t target = 0;
    if (request["target"].get(target) != simdjson::SUCCESS) return refusal(400, "the request has no number \"target\"");
    return {.body = session.correct(shown_in(request), target, text_member(request, "value"), route == "trial")};
  }
  if (route != "undo") return refusal(404, "there is no such action");
  std::uint64_t step = 0;
  if (request["step"].get(step) != simdjson::SUCCESS) return refusal(400, "the request has no number \"step\"");
  return {.body = session.undo(step)};
}

Response respond_to_get(Session& session, std::string_view route) {
  constexpr std::string_view case_prefix = "case/";
  if (route.empty()) return {.type = "text/html", .body = served_page()};
  if (route == "queue") return {.body = session.queue()};
  if (route.starts_with("outdated")) return {.body = session.is_outdated(revision_in(route)) ? "true" : "false"};
  if (route == "records") return {.body = session.records()};
  if (route.starts_with(case_prefix)) return {.body = session.evidence(route.substr(case_prefix.size()))};
  return refusal(404, "there is no such view");
}

// A step that fails leaves the files and the page as they were, so the server goes on.
Response respond(Session& session, std::string_view method, std::string_view route, const std::string& body) {
  try {
    return method == "POST" ? respond_to_post(session, route, body) : respond_to_get(session, route);
  } catch (const Failure& failure) {
    return refusal(409, failure.what());
  }
}

std::string http_program() {
  const std::filesystem::path self = own_program();
  std::string path = self.parent_path() / "benchlint-http";
  // With no folder to go by, the bare name is looked for on PATH.
  if (!self.empty() && access(path.c_str(), X_OK) != 0) {
    throw Failure(
        fmt::format("the page needs {}, which is installed with benchlint and is missing; "
                    "`benchlint triage list` and `benchlint check --format html` work without it",
                    path));
  }
  return path;
}

}  // namespace

void serve(Session& session, unsigned port, const std::function<void(const std::string& address)>& announce) {
  const std::string program = http_program();
  Dialogue relay({program, "--relay"});
  const std::optional<std::string> address = relay.ask(std::to_string(port));
  if (!address) throw Failure(fmt::format("{} could not be started", program));
  if (!address->starts_with("http://")) throw Failure(*address);
  announce(*address);

  for (std::optional<std::string> head = relay.ask("ready"); head;) {
    const std::vector<std::string_view> words = split(*head, ' ');
    const std::optional<std::string> body = relay.take(std::stoul(std::string(words.at(1))));
    if (!body) break;
    const Response response = respond(session, words.at(0), words.at(2).substr(1), *body);
    head = relay.ask(fmt::format("{} {} {}\n{}", response.status, response.type, response.body.size(), response.body));
  }
  throw Failure(fmt::format("{} has stopped; every answer so far is saved", program));
}

}  // namespace benchlint
