#include "server/server.h"

#include <fmt/core.h>
#include <rapidjson/error/en.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <map>
#include <string>
#include <vector>

#include "server/actions.h"
#include "server/channel.h"
#include "server/diagnostics.h"
#include "server/hover.h"
#include "server/workspace.h"
#include "text/strings.h"
#include "text/wording.h"
#include "triage/queue.h"

// One thread reads the messages in turn. An edit only changes a buffer; the projects that it touches are checked when
// no message is waiting, or when a request needs their findings, so a burst of typing costs one run.
namespace benchlint::lsp {
namespace {

using namespace std::chrono_literals;

// Not every editor reports changes to files, so an idle server looks at the config and the verdicts this often.
constexpr auto policy_interval = 500ms;

bool is_alive(pid_t process) {
  return kill(process, 0) == 0 || errno != ESRCH;
}

std::string capabilities(std::string_view position_encoding, Abilities abilities) {
  constexpr int incremental = 2;
  JsonWriter json;
  json.begin_object().key("capabilities").begin_object().member("positionEncoding", position_encoding);
  json.key("textDocumentSync").begin_object().member("openClose", true).member("change", incremental);
  json.member("save", true).end_object().member("hoverProvider", true);
  json.key("codeActionProvider").raw(abilities.takes_literals ? R"({"codeActionKinds": ["quickfix"]})" : "true");
  json.key("executeCommandProvider").begin_object().key("commands").begin_array().value(accept_command);
  json.value(fix_command).end_array();
  json.end_object().key("workspace").raw(R"({"workspaceFolders": {"supported": true, "changeNotifications": true}})");
  json.end_object().key("serverInfo").begin_object().member("name", "benchlint").member("version", BENCHLINT_VERSION);
  return json.end_object().end_object().take();
}

class Server {
 public:
  Server(int input, int output, const Request& request, std::optional<Date> today, pid_t editor)
      : channel_(input, output), workspace_(channel_, places_, request, today) {
    follow(editor);
  }

  bool run() {
    while (stage_ != Stage::exited) {
      for (auto wait = 0ms; !channel_.has_input(wait); wait = policy_interval) {
        if (editor_ != 0 && !is_alive(editor_)) return was_shut_down_;
        if (stage_ == Stage::running) workspace_.refresh();
      }
      const std::optional<std::string> text = channel_.receive();
      if (!text) break;
      receive(*text);
    }
    return was_shut_down_;
  }

 private:
  enum class Stage : std::uint8_t { starting, running, shutting_down, exited };
  enum class MessageType : std::uint8_t { error = 1, info = 3 };

  // A server in a container cannot see the editor's process, and must not take that for its end.
  void follow(pid_t editor) {
    if (editor > 0 && is_alive(editor)) editor_ = editor;
  }

  void receive(const std::string& text) {
    rapidjson::Document document;
    document.Parse<rapidjson::kParseIterativeFlag>(text.data(), text.size());
    if (document.HasParseError()) {
      const char* cause = text.empty() ? "a message needs a Content-Length header and a body"
                                       : rapidjson::GetParseError_En(document.GetParseError());
      channel_.send(error_message("null", ErrorCode::parse_error, cause));
      return;
    }
    const Json message(&document);
    const std::string id = message["id"].as_id();
    const bool is_reply = message["result"].is_present() || message["error"].is_present();
    const bool wants_reply = !is_reply && (message["id"].is_present() || !message["method"].is_text());
    const auto refuse = [&](ErrorCode code, std::string_view cause) {
      channel_.send(wants_reply ? error_message(id, code, cause) : show_message(MessageType::error, cause));
    };
    try {
      if (is_reply) {
        take_reason(id, message["result"]["title"]);
      } else if (!wants_reply) {
        notice(message["method"].text(), message["params"]);
      } else if (id == "null" || !message["method"].is_text()) {
        refuse(ErrorCode::invalid_request, "a request is an object with an id and a method");
      } else {
        channel_.send(result_message(id, answer(message["method"].text(), message["params"])));
      }
    } catch (const ProtocolError& error) {
      refuse(error.code, error.what());
    } catch (const std::exception& error) {
      refuse(ErrorCode::internal_error, error.what());
    }
  }

  std::string answer(std::string_view method, Json params) {
    if (stage_ == Stage::starting) {
      if (method != "initialize") throw ProtocolError(ErrorCode::not_initialized, "send initialize first");
      return initialize(params);
    }
    if (stage_ != Stage::running || method == "initialize") {
      throw ProtocolError(ErrorCode::invalid_request, fmt::format("it is too late for {}", in_quotes(method)));
    }
    if (method == "textDocument/hover") return hover(params);
    if (method == "textDocument/codeAction") return actions(params);
    if (method == "workspace/executeCommand") {
      execute(params);
    } else if (method == "shutdown") {
      stage_ = Stage::shutting_down;
      was_shut_down_ = true;
    } else {
      throw ProtocolError(ErrorCode::method_not_found, "unknown method " + in_quotes(method));
    }
    return "null";
  }

  void notice(std::string_view method, Json params) {
    if (method == "exit") stage_ = Stage::exited;
    if (stage_ != Stage::running) return;
    const Json document = params["textDocument"];
    if (method == "initialized" && abilities_.watches_files) {
      channel_.send(call_message("client/registerCapability",
                                 R"({"registrations": [{"id": "files", "method": "workspace/didChangeWatchedFiles", )"
                                 R"("registerOptions": {"watchers": [{"globPattern": "**/*"}]}}]})",
                                 R"("watch")"));
    } else if (method == "textDocument/didOpen") {
      workspace_.open(document["uri"].text(), document["text"].text());
    } else if (method == "textDocument/didChange") {
      workspace_.edit(document["uri"].text(), params["contentChanges"]);
    } else if (method == "textDocument/didClose") {
      workspace_.close(document["uri"].text());
    } else if (method == "textDocument/didSave") {
      workspace_.changed_on_disk(document["uri"].text());
    } else if (method == "workspace/didChangeWatchedFiles") {
      for (const Json change : params["changes"].items()) workspace_.changed_on_disk(change["uri"].text());
    } else if (method == "workspace/didChangeWorkspaceFolders") {
      for (const Json folder : params["event"]["removed"].items()) workspace_.remove_folder(folder["uri"].text());
      for (const Json folder : params["event"]["added"].items()) workspace_.add_folder(folder["uri"].text());
    }
  }

  std::string initialize(Json params) {
    const Json client = params["capabilities"];
    const std::string_view encoding = places_.negotiate(client["general"]["positionEncodings"]);
    abilities_ = {.takes_literals = !client["textDocument"]["codeAction"]["codeActionLiteralSupport"].is_null(),
                  .applies_edits = client["workspace"]["applyEdit"].is_true(),
                  .watches_files = client["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"].is_true()};
    if (!params["processId"].is_null()) follow(static_cast<pid_t>(params["processId"].number()));
    for (const Json folder : params["workspaceFolders"].items()) workspace_.add_folder(folder["uri"].text());
    if (!params["rootUri"].is_null()) workspace_.add_folder(params["rootUri"].text());
    stage_ = Stage::running;
    return capabilities(encoding, abilities_);
  }

  std::string hover(Json params) {
    const std::optional<Workspace::Checked> open = workspace_.checked(params["textDocument"]["uri"].text());
    const DataFile* file = open ? open->project->file(open->path) : nullptr;
    if (file == nullptr) return "null";
    return hover_at(*file, places_.offset_of(params["position"], *file->document), places_);
  }

  std::string actions(Json params) {
    const std::optional<Workspace::Checked> open = workspace_.checked(params["textDocument"]["uri"].text());
    if (!open) return "[]";
    const std::vector<Json> kinds = params["context"]["only"].items();
    if (!kinds.empty() &&
        std::none_of(kinds.begin(), kinds.end(), [](Json kind) { return kind.text() == "quickfix"; })) {
      return "[]";
    }
    const Run& run = *open->project->run();
    const std::vector<const Finding*> findings = findings_by_path(run.report)[open->path];
    if (findings.empty()) return "[]";
    const Document& text = *findings.front()->place.document;
    const Json range = params["range"];
    return code_actions(run, findings, {places_.offset_of(range["start"], text), places_.offset_of(range["end"], text)},
                        places_, abilities_);
  }

  void execute(Json params) {
    const std::vector<Json> arguments = params["arguments"].items();
    const std::string_view command = params["command"].text();
    if ((command != accept_command && command != fix_command) || arguments.empty() ||
        !looks_like_id(arguments[0].text())) {
      throw ProtocolError(ErrorCode::invalid_params,
                          fmt::format("the commands are {} and {}, with a finding's ID", accept_command, fix_command));
    }
    const std::string id(arguments[0].text());
    if (command == fix_command) {
      const auto [project, finding] = workspace_.find(id);
      const std::string edit = edit_that_fixes(*project->run(), *finding, places_);
      channel_.send(
          call_message("workspace/applyEdit", R"({"edit": )" + edit + "}", std::to_string(++questions_asked_)));
      return;
    }
    if (arguments.size() > 1) {
      accept_with(id, arguments[1].text());
      return;
    }
    // The protocol cannot ask for free text, only for a choice.
    const auto [project, finding] = workspace_.find(id);
    JsonWriter json;
    json.begin_object().member("type", static_cast<int>(MessageType::info));
    json.member("message", fmt::format("Why is the data right, despite {}?", finding->rule->id));
    json.key("actions").begin_array();
    for (const std::string& reason : likely_reasons(project->run()->report, *finding->rule)) {
      json.begin_object().member("title", reason).end_object();
    }
    const std::string question = std::to_string(++questions_asked_);
    awaiting_reason_[question] = id;
    channel_.send(call_message("window/showMessageRequest", json.end_array().end_object().take(), question));
  }

  void take_reason(const std::string& question, Json choice) {
    const auto asked = awaiting_reason_.extract(question);
    if (asked && choice.is_text()) accept_with(asked.mapped(), choice.text());
  }

  void accept_with(const std::string& id, std::string_view reason) {
    if (trim(reason).empty()) throw ProtocolError(ErrorCode::invalid_params, "give a reason: why is the data right?");
    accept(*workspace_.find(id).first, id, std::string(trim(reason)));
  }

  static std::string show_message(MessageType type, std::string_view text) {
    JsonWriter json;
    json.begin_object().member("type", static_cast<int>(type)).member("message", "benchlint: " + printable(text));
    return call_message("window/showMessage", json.end_object().take());
  }

  Channel channel_;
  Places places_;
  Workspace workspace_;
  Stage stage_ = Stage::starting;
  bool was_shut_down_ = false;
  Abilities abilities_;
  pid_t editor_ = 0;  // the server ends with it
  int questions_asked_ = 0;
  std::map<std::string, std::string> awaiting_reason_;  // findings' IDs, by the id of our question
};

}  // namespace

bool serve_editor(int input, int output, const Request& request, std::optional<Date> today, pid_t editor) {
  return Server(input, output, request, today, editor).run();
}

}  // namespace benchlint::lsp
