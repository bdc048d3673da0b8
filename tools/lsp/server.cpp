#include "tools/lsp/server.hpp"

#include "support/failure.hpp"
#include "tools/lsp/answers.hpp"
#include "tools/lsp/channel.hpp"
#include "tools/lsp/client.hpp"
#include "tools/lsp/places.hpp"

namespace orcheck::tools::lsp {
namespace {

enum class Code {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  not_initialized = -32002,
  request_failed = -32803,
};

struct Refusal {
  Code code;
  std::string message;
};

constexpr std::string_view capabilities = R"({
  "textDocumentSync": {"openClose": true, "change": 1, "save": {"includeText": false}},
  "definitionProvider": true, "hoverProvider": true, "completionProvider": {"triggerCharacters": ["(", "."]},
  "documentSymbolProvider": true, "documentFormattingProvider": true})";

const std::map<std::string_view, Json (*)(Workspace&, const Buffer&, const Json&)> answers{
    {"textDocument/definition", definition},
    {"textDocument/hover", hover},
    {"textDocument/completion", completion},
    {"textDocument/documentSymbol", document_symbols},
    {"textDocument/formatting", formatting}};

/// A model that an open file belongs to.
struct OpenModel {
  std::string path;
  std::set<std::string> files;
  std::vector<Mark> marks;  ///< Its errors, or else its verdicts if they are known.
};

class Server {
 public:
  explicit Server(std::FILE* output) : output_(output) {}

  bool was_shut_down() const { return phase_ == Phase::shut_down; }

  void check_until_readable(int descriptor) {
    while (auto checked = checker_.run_until_readable(descriptor)) show(checked->first, std::move(checked->second));
  }

  /// Whether to go on.
  bool handle(const std::string& body) {
    const Json message = Json::parse(body, nullptr, false);
    const Json& id = member(message, "id");
    const Json& method = member(message, "method");
    const bool has_good_id = id.is_number() || id.is_string();
    if (message.is_discarded()) {
      refuse(nullptr, {Code::parse_error, "the message is not JSON, or its Content-Length is wrong"});
    } else if (method.is_null() && (message.contains("result") || message.contains("error"))) {
      return true;  // A response needs none.
    } else if (!method.is_string() || (message.contains("id") && !has_good_id)) {
      refuse(has_good_id ? id : Json(),
             {Code::invalid_request, "the method or the id is missing or of the wrong type"});
    } else if (method == "exit") {
      return false;
    } else {
      dispatch(id, method.get<std::string>(), member(message, "params"));
    }
    return true;
  }

 private:
  enum class Phase { fresh, serving, shut_down };

  void dispatch(const Json& id, const std::string& method, const Json& params) {
    std::optional<Refusal> refusal;
    const std::optional<Failure> failure = failure_of([&] {
      try {
        if (!id.is_null()) return send({{"id", id}, {"result", answer(method, params)}});
        if (phase_ == Phase::serving) take_note(method, params);
      } catch (const Refusal& thrown) {
        refusal = thrown;
      } catch (const Json::exception& error) {
        refusal = {Code::invalid_params, error.what()};
      }
    });
    if (failure)
      refusal = {failure->kind == Failure::Kind::bad_input ? Code::request_failed : Code::internal_error,
                 failure->message()};
    if (!refusal) return;
    if (!id.is_null()) return refuse(id, *refusal);
    tell("window/logMessage", Severity::error, method + ": " + refusal->message);
  }

  Json answer(const std::string& method, const Json& params) {
    if (phase_ == Phase::shut_down) throw Refusal{Code::invalid_request, "the server was shut down"};
    if (method == "initialize") return initialize(params);
    if (phase_ == Phase::fresh) throw Refusal{Code::not_initialized, "'initialize' must come first"};
    if (method == "shutdown") {
      for (const auto& [key, model] : models_) checker_.cancel(key);
      phase_ = Phase::shut_down;
      return nullptr;
    }
    const auto found = answers.find(method);
    if (found == answers.end()) throw Refusal{Code::method_not_found, "there is no method '" + method + "'"};
    const Buffer* buffer = workspace_.buffer(path_from_uri(params.at("textDocument").at("uri").get<std::string>()));
    return buffer != nullptr ? client_.answer(method, buffer->uri, found->second(workspace_, *buffer, params)) : Json();
  }

  Json initialize(const Json& params) {
    if (phase_ != Phase::fresh) throw Refusal{Code::invalid_request, "the server is already initialized"};
    const auto add_folder = [&](const Json& uri) {
      if (uri.is_string()) workspace_.add_folder(path_from_uri(uri.get<std::string>()));
    };
    add_folder(member(params, "rootUri"));
    for (const Json& folder : member(params, "workspaceFolders")) add_folder(member(folder, "uri"));
    client_ = Client(member(params, "capabilities"));
    phase_ = Phase::serving;
    return {{"capabilities", Json::parse(capabilities)}, {"serverInfo", {{"name", "orcheck"}}}};
  }

  void take_note(const std::string& method, const Json& params) {
    if (!method.starts_with("textDocument/did")) return;
    const Json& document = params.at("textDocument");
    const auto uri = document.at("uri").get<std::string>();
    const bool edited = method == "textDocument/didChange";
    if (edited) {
      for (const Json& change : params.at("contentChanges")) {
        if (!member(change, "range").is_null()) throw Refusal{Code::invalid_params, "send the whole text"};
        workspace_.put(uri, change.at("text").get<std::string>());
      }
    } else if (method == "textDocument/didOpen") {
      workspace_.put(uri, document.at("text").get<std::string>());
    } else if (method == "textDocument/didClose") {
      workspace_.close(uri);
    }
    if (!edited) workspace_.refresh();
    review(identity_of(path_from_uri(uri)), !edited);
  }

  /// Brings the models up to date with a file. What was said of one that does not have the file still stands.
  void review(const std::string& touched, bool wants_verdicts) {
    std::map<std::string, OpenModel> models;
    for (const auto& [identity, buffer] : workspace_.buffers()) {
      if (buffer.path.ends_with(".cat")) continue;
      const std::string path = workspace_.model_of(buffer.path);
      OpenModel& model = models[identity_of(path)] = {path};
      for (const auto& part : workspace_.parts_of(path)) model.files.insert(part.first);
    }
    for (const auto& [key, model] : models_) {
      if (!models.contains(key)) checker_.cancel(key);
    }
    for (auto& [key, model] : models) {
      const auto old = models_.find(key);
      if (old != models_.end() && !model.files.contains(touched) && !touched.ends_with(".cat")) {
        model.marks = old->second.marks;
        continue;
      }
      checker_.cancel(key);
      try {
        Model loaded = workspace_.load(model.path);
        if (wants_verdicts) checker_.start(key, std::move(loaded));
      } catch (const InputError& error) {
        model.marks = marks_of(error.diagnostics);
      }
    }
    models_ = std::move(models);
    publish();
  }

  void show(const std::string& key, Verdicts verdicts) {
    const auto model = models_.find(key);
    if (model == models_.end()) return;
    model->second.marks = std::move(verdicts.marks);
    publish();
    if (!verdicts.notice.empty()) tell("window/showMessage", Severity::information, verdicts.notice);
  }

  /// Sends the diagnostics of each file for which they have changed.
  void publish() {
    std::map<std::string, Json> by_uri;
    for (const auto& [uri, diagnostics] : published_) by_uri[uri] = Json::array();
    for (const auto& [key, model] : models_) {
      for (const Mark& mark : model.marks) {
        Json& list = by_uri[workspace_.uri_of(mark.location.file ? mark.location.file->path : model.path)];
        const Json diagnostic = client_.diagnostic(diagnostic_of(workspace_, mark));
        if (std::find(list.begin(), list.end(), diagnostic) == list.end()) list.push_back(diagnostic);
      }
    }
    // Clearing comes first, since an editor may take two spellings of a URI for one file.
    for (const bool clearing : {true, false}) {
      for (const auto& [uri, diagnostics] : by_uri) {
        if (diagnostics.empty() != clearing || published_[uri] == diagnostics) continue;
        send({{"method", "textDocument/publishDiagnostics"}, {"params", {{"uri", uri}, {"diagnostics", diagnostics}}}});
      }
    }
    std::erase_if(by_uri, [](const auto& each) { return each.second.empty(); });
    published_ = std::move(by_uri);
  }

  void tell(const char* method, Severity type, const std::string& text) {
    send({{"method", method}, {"params", {{"type", static_cast<int>(type)}, {"message", text}}}});
  }

  void refuse(const Json& id, const Refusal& refusal) {
    send({{"id", id}, {"error", {{"code", static_cast<int>(refusal.code)}, {"message", refusal.message}}}});
  }

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    write_message(output_, compact(message));
  }

  std::FILE* output_;
  Phase phase_ = Phase::fresh;
  Client client_;
  Workspace workspace_;
  std::map<std::string, OpenModel> models_;  ///< By identity.
  std::map<std::string, Json> published_;    ///< By URI.
  Checker checker_;
};

}  // namespace

bool serve(std::FILE* input, std::FILE* output) {
  Server server(output);
  // A message in a buffer would not make the descriptor readable.
  std::setvbuf(input, nullptr, _IONBF, 0);
  for (auto body = read_message(input); body && server.handle(*body); body = read_message(input))
    server.check_until_readable(fileno(input));
  return server.was_shut_down();
}

}  // namespace orcheck::tools::lsp
