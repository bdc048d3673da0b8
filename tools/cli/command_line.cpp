// The flags of every command. This is the only file that includes CLI11, which is slow to compile.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <thread>

#include "tools/cli/commands.hpp"

namespace orcheck::tools::cli {
namespace {

constexpr const char* examples = R"(Examples:
  orcheck init                                 write a first model, refund.orch
  orcheck guide                                the whole language, by example
  orcheck check refund.orch                    prove the contracts and properties, or tell what breaks them
  orcheck check refund.orch -D ORDERS=8        the same for another value of a constant
  orcheck check refund.orch --only totality    one obligation or property
  orcheck check *.orch --format json --require-proof --output results.json
  orcheck check specs --format junit           every model below a folder, for a CI service
  orcheck diff --git main refund.orch          what is let through now that was not before
  orcheck conform refund.orch --run './guard'  test the real safeguard against the model
  orcheck audit refund.orch runs.jsonl         hold the calls in an agent's log to the specification
  orcheck guard refund.orch -- ./mcp-server    run the safeguard on live calls, in front of an MCP server
  orcheck init --from runs.jsonl               a first model, from a log or from tool definitions
  orcheck export refund.orch --only totality --format aiger --output totality.aig

Exit codes: 0 everything holds, 1 something is refuted, 2 bad input or usage, 3 something is undecided,
4 a fault in orcheck.)";

std::string version_text() {
  std::string text = "orcheck " ORCHECK_VERSION;
  for (const Backend backend : linked_backends()) text += fmt::format("\n{} {}", name_of(backend), version_of(backend));
  return text;
}

std::string positive(const std::string& text) {
  return std::strtod(text.c_str(), nullptr) > 0 ? "" : fmt::format("'{}' is not a number above 0", text);
}

std::string whole(const std::string& text) {
  const bool digits = !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
  if (!digits) return fmt::format("'{}' is not a whole number", text);
  std::uint64_t number = 0;
  const bool fits = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
  return fits ? "" : fmt::format("'{}' is too large", text);
}

std::optional<int> number_in(std::string_view digits) {
  int number = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return problem == std::errc() && end == digits.data() + digits.size() ? std::optional(number) : std::nullopt;
}

std::string named(const std::string& path) { return path.empty() ? "the name of the file is empty" : ""; }

/// A flag that takes one of some words. The first is the default.
template <class Value>
CLI::Option* add_choice(CLI::App& command, const std::string& flag, Value& value,
                        const std::vector<std::pair<std::string, Value>>& choices, const std::string& help) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& choice : choices) words.push_back(choice.first);
  value = choices.front().second;
  const auto set = [&value, choices](const std::string& word) {
    value = std::ranges::find(choices, word, &std::pair<std::string, Value>::first)->second;
  };
  return command.add_option_function<std::string>(flag, set, help)
      ->check(CLI::IsMember(words).description(""))
      ->type_name(fmt::format("{}", fmt::join(words, "|")));
}

void add_defines(CLI::App& command, const std::string& flag, Defines& defines, const std::string& help) {
  const auto set = [&defines, flag](const std::vector<std::string>& settings) {
    for (const std::string& setting : settings) {
      const std::size_t sign = setting.find('=');
      if (sign == std::string::npos)
        throw CLI::ValidationError(flag.substr(0, flag.find(',')), fmt::format("'{}' is not NAME=VALUE", setting));
      defines.emplace_back(setting.substr(0, sign), setting.substr(sign + 1));
    }
  };
  command.add_option_function<std::vector<std::string>>(flag, set, help)
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
}

void add_sizes(CLI::App& command, Sizes& sizes) {
  const auto set = [&sizes](const std::vector<std::string>& settings) {
    for (const std::string& setting : settings) {
      const std::size_t sign = setting.find('=');
      const std::optional<int> size = sign == std::string::npos ? std::nullopt : number_in(setting.substr(sign + 1));
      if (!size || *size < 1)
        throw CLI::ValidationError("--size", fmt::format("'{}' is not TYPE=N with N from 1 up", setting));
      sizes[setting.substr(0, sign)] = *size;
    }
  };
  command.add_option_function<std::vector<std::string>>("--size", set, "Give an id type this many values")
      ->type_name("TYPE=N")
      ->allow_extra_args(false);
}

/// For the commands that answer for all sizes at once.
void add_every_size(CLI::App& command, frontend::LoadOptions& load) {
  load.keeps_open = true;
  command.add_flag("--every-size", load.every_size, "Answer for any number of ids, whatever size their types declare");
}

void add_model_flags(CLI::App& command, frontend::LoadOptions& load) {
  add_defines(command, "-D,--define", load.defines, "Give a constant another value");
  add_sizes(command, load.sizes);
  add_choice(command, "--scope", load.scope, {{"system", Scope::system}, {"any", Scope::any}},
             "Judge the system's runs, or any trace of its world and services");
}

void add_depth(CLI::App& command, int& depth) {
  command.add_option("--depth", depth, "The longest run that BMC looks at (20)")
      ->check(CLI::Range(0, engine::greatest_depth).description(""))
      ->type_name("N");
}

void add_search_flags(CLI::App& command, verify::CheckOptions& options) {
  engine::SearchOptions& search = options.search;
  add_depth(command, search.depth);
  add_choice(command, "--engine", search.engine,
             {{"auto", engine::EngineChoice::automatic},
              {"bmc", engine::EngineChoice::bmc},
              {"kind", engine::EngineChoice::k_induction},
              {"ic3", engine::EngineChoice::ic3}},
             "The method; auto runs them side by side");
  std::vector<std::pair<std::string, Backend>> solvers{{"auto", Backend::automatic}};
  for (const Backend backend : linked_backends()) solvers.emplace_back(name_of(backend), backend);
  add_choice(command, "--solver", search.backend, solvers, "The solver that the engines use");
  command.add_option("--timeout", options.timeout_seconds, "The time for each file (60)")
      ->check(positive)
      ->type_name("SECONDS");
  search.jobs = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  command.add_option("--jobs", search.jobs, "How many threads compute at once (one for each core)")
      ->check(positive)
      ->type_name("N");
}

void add_reduction_flag(CLI::App& command, engine::Reductions& reductions) {
  static const std::map<std::string, bool engine::Reductions::*> switches(engine::reduction_names.begin(),
                                                                          engine::reduction_names.end());
  const auto switch_off = [&reductions](const std::vector<std::string>& names) {
    for (const std::string& name : names) reductions.*switches.at(name) = false;
  };
  command
      .add_option_function<std::vector<std::string>>("--without", switch_off,
                                                     "Switch off a reduction, such as cone or symmetry")
      ->check(CLI::IsMember(switches).description(""))
      ->type_name("NAME")
      ->allow_extra_args(false);
}

void add_report_flags(CLI::App& command, Format& format, std::string& output, report::Demands& demands) {
  add_choice(command, "--format", format,
             {{"text", Format::text},
              {"json", Format::json},
              {"junit", Format::junit},
              {"sarif", Format::sarif},
              {"markdown", Format::markdown},
              {"html", Format::html}},
             "The form of the results");
  command.add_option("--output", output, "Write the results to this file")->type_name("FILE");
  command.add_flag("--require-proof", demands.proof, "Exit with 3 if a result is only bounded");
  command.add_flag("--strict", demands.no_warning, "Exit with 1 if there is a warning");
}

void add_shard(CLI::App& command, CheckCommand& check) {
  const auto set = [&check](const std::string& text) {
    const std::size_t slash = text.find('/');
    check.shard = number_in(text.substr(0, slash)).value_or(0);
    check.shard_count = slash == std::string::npos ? 0 : number_in(text.substr(slash + 1)).value_or(0);
    if (check.shard < 1 || check.shard > check.shard_count) {
      throw CLI::ValidationError("--shard", fmt::format("'{}' is not K/N with K from 1 to N", text));
    }
  };
  command.add_option_function<std::string>("--shard", set, "Check every Nth model, starting with the Kth")
      ->type_name("K/N");
}

void add_check(CLI::App& app, CheckCommand& check, Exit& exit) {
  CLI::App& command =
      *app.add_subcommand("check", "Prove a model's contracts and properties, or show a run that breaks one");
  command.add_option("files", check.paths, "The models, or folders of them")->required()->type_name("FILE");
  add_model_flags(command, check.load);
  add_every_size(command, check.load);
  command.add_option("--only", check.options.only, "Check just this obligation or property; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  add_search_flags(command, check.options);
  add_report_flags(command, check.format, check.output, check.demands);
  add_reduction_flag(command, check.options.search.reductions);
  command.add_flag("--stats", check.options.statistics, "Say where the time went, and what made the model large");
  command
      .add_flag_callback(
          "--no-warnings", [&] { check.options.warnings = false; }, "Do not look for passes that may be empty")
      ->excludes("--strict");
  command.add_flag("--all", check.options.every_clause,
                   "Show a counterexample for each operation and clause that fails");
  command.add_flag("--proof", check.options.tells_proofs, "Show the invariant behind each proof");
  add_shard(command, check);
  command.add_flag("--list", check.lists, "Only name the models")->excludes("--only", "--format", "--define");
  command.callback([&] { exit = run_check(check); });
}

void add_diff(CLI::App& app, DiffCommand& job, Exit& exit) {
  CLI::App& command = *app.add_subcommand("diff", "Show what a change to a model lets through, and what it loses");
  command.add_option("files", job.files, "OLD and NEW, or with --git the one model")->required()->type_name("FILE");
  command
      .add_option_function<std::string>(
          "--git", [&](const std::string& name) { job.revision = name; }, "Take OLD from this revision")
      ->type_name("REV");
  add_model_flags(command, job.load);
  add_every_size(command, job.load);
  add_defines(command, "--old-define", job.old_defines, "The same as -D, for OLD alone");
  add_defines(command, "--new-define", job.new_defines, "The same as -D, for NEW alone");
  add_search_flags(command, job.options);
  add_report_flags(command, job.format, job.output, job.demands);
  add_reduction_flag(command, job.options.search.reductions);
  command.callback([&] { exit = run_diff(job); });
}

void add_export(CLI::App& app, ExportCommand& job, Exit& exit) {
  CLI::App& command = *app.add_subcommand("export", "Write one obligation or property for other checkers");
  command.add_option("file", job.file, "The model")->required()->type_name("FILE");
  add_model_flags(command, job.load);
  command.add_option("--only", job.goal, "The obligation or property")->required()->type_name("NAME");
  add_choice(command, "--format", job.format,
             {{"smtlib", verify::ExportFormat::smtlib},
              {"aiger", verify::ExportFormat::aiger},
              {"certificate", verify::ExportFormat::certificate}},
             "SMT-LIB 2 for runs up to --depth, binary AIGER, or a proof in SMT-LIB 2");
  add_depth(command, job.options.search.depth);
  command.add_flag("--every-size", job.load.every_size, "A certificate for any number of ids");
  command.add_option("--timeout", job.options.timeout_seconds, "The time to find a certificate (60)")
      ->check(positive)
      ->type_name("SECONDS");
  command.add_option("--output", job.output, "Write to this file")->type_name("FILE");
  command.callback([&] { exit = run_export(job); });
}

/// A command whose first argument is a model. Its flags are kept for as long as the parser is.
template <class Command>
std::pair<CLI::App&, Command&> add_command(CLI::App& app, const char* name, const char* help,
                                           Exit (*run)(const Command&), Exit& exit) {
  const auto job = std::make_shared<Command>();
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("model", job->file, "The model")->required()->type_name("FILE");
  add_model_flags(command, job->load);
  command.callback([job, run, &exit] { exit = run(*job); });
  return {command, *job};
}

void add_test_report_flags(CLI::App& command, Format& format, std::string& output) {
  add_choice(command, "--format", format, {{"text", Format::text}, {"json", Format::json}, {"junit", Format::junit}},
             "The form of the results");
  command.add_option("--output", output, "Write the results to this file")->type_name("FILE");
}

void add_random_flags(CLI::App& command, int& steps, std::uint64_t& seed) {
  command.add_option("--steps", steps, fmt::format("The length of a random run ({})", steps))
      ->check(whole)
      ->type_name("N");
  command.add_option("--seed", seed, "The same seed gives the same runs (1)")->check(whole)->type_name("N");
}

void add_scenarios(CLI::App& app, Exit& exit) {
  auto [command, job] = add_command(app, "scenarios", "Write runs to use as tests", run_scenarios, exit);
  command.add_option("--out", job.folder, "The folder for them")->required()->type_name("DIR");
  using enum ScenariosCommand::Format;
  add_choice(command, "--format", job.format, {{"json", json}, {"itf", itf}, {"pytest", pytest}, {"node", node}},
             "JSON, the Informal Trace Format, or JSON with a test file that plays it");
  command.add_option("--safeguard", job.safeguard, "The class or function that the test file plays against")
      ->type_name("FILE:NAME");
  add_search_flags(command, job.options);
}

void add_replay(CLI::App& app, Exit& exit) {
  auto [command, job] = add_command(app, "replay", "Play stored runs against the model as it is now", run_replay, exit);
  command.add_option("traces", job.traces, "Scenarios, folders of them, or JSON reports")
      ->required()
      ->type_name("TRACE");
  add_test_report_flags(command, job.format, job.output);
}

void add_conform(CLI::App& app, Exit& exit) {
  auto [command, job] = add_command(app, "conform", "Test a real safeguard against the model", run_conform, exit);
  command.add_option("--run", job.program, "The shell command that starts it")->required()->type_name("COMMAND");
  command.add_option("--scenarios", job.scenarios, "Play these stored scenarios, and do not look for any")
      ->type_name("PATH")
      ->allow_extra_args(false);
  command.add_option("--runs", job.runs, "How many random runs follow the scenarios (200)")
      ->check(whole)
      ->type_name("N");
  add_random_flags(command, job.steps, job.seed);
  command.add_option("--answer-timeout", job.answer_seconds, "How long to wait for the program (10)")
      ->check(positive)
      ->type_name("SECONDS");
  add_test_report_flags(command, job.format, job.output);
  add_search_flags(command, job.options);
}

void add_simulate(CLI::App& app, Exit& exit) {
  auto [command, job] = add_command(app, "simulate", "Show a random run, or pick the steps", run_simulate, exit);
  add_random_flags(command, job.steps, job.seed);
  command.add_flag("-i,--interactive", job.interactive, "Pick each step");
  command.add_option("--save", job.save, "Write the run to this file, as a scenario")->check(named)->type_name("FILE");
}

void add_audit(CLI::App& app, Exit& exit) {
  const auto job = std::make_shared<AuditCommand>();
  CLI::App& command = *app.add_subcommand("audit", "Hold the calls in agent logs to a model's specification");
  command.add_option("model", job->file, "The model")->required()->type_name("FILE");
  command.add_option("logs", job->logs, "The logs, or folders of them; - is standard input")
      ->required()
      ->type_name("LOG");
  command
      .add_option_function<std::string>(
          "--by", [job](const std::string& judge) { job->options.by_safeguard = judge == "safeguard"; },
          "Hold the calls to the specification, or run the model's safeguard on them")
      ->check(CLI::IsMember({"spec", "safeguard"}).description(""))
      ->type_name("spec|safeguard");
  command.add_flag("--strict", job->options.is_strict,
                   "Exit with 1 for a tool that the model neither names nor ignores");
  command
      .add_option("--skip", job->options.skipped, "A kind of record or part that is not understood, and holds no call")
      ->type_name("KIND")
      ->allow_extra_args(false);
  add_defines(command, "-D,--define", job->load.defines, "Give a constant another value");
  add_sizes(command, job->load.sizes);
  add_choice(command, "--format", job->format,
             {{"text", Format::text}, {"json", Format::json}, {"junit", Format::junit}, {"html", Format::html}},
             "The form of the results");
  command.add_option("--output", job->output, "Write the results to this file")->type_name("FILE");
  int& stories = job->options.tellings_per_breach;
  command
      .add_option("--stories", stories, fmt::format("How many findings of each clause are told in full ({})", stories))
      ->check(whole)
      ->type_name("N");
  command.callback([job, &exit] { exit = run_audit(*job); });
}

void add_guard(CLI::App& app, Exit& exit) {
  using enum monitor::hosts::HookHost;
  const auto job = std::make_shared<GuardCommand>();
  CLI::App& command = *app.add_subcommand("guard", "Run the model's safeguard on an agent's live tool calls");
  command.add_option("model", job->file, "The model")->required()->type_name("FILE");
  CLI::Option* server = command.add_option("mcp-server", job->server, "After --, the MCP server to stand in front of")
                            ->type_name("COMMAND");
  add_defines(command, "-D,--define", job->load.defines, "Give a constant another value");
  add_sizes(command, job->load.sizes);
  CLI::Option* state = command.add_option("--state", job->options.state, "Keep the runs in this SQLite database")
                           ->check(named)
                           ->type_name("FILE");
  add_choice<std::optional<monitor::hosts::HookHost>>(command, "--hook", job->hook,
                                                      {{"claude-code", claude_code}, {"codex", codex}},
                                                      "Answer one event of this host's hooks")
      ->needs(state)
      ->excludes(server);
  job->hook.reset();
  command.add_option("--run", job->run, "The run that a proxy continues")->needs(server)->type_name("NAME");
  command.add_flag("--observe", job->options.observes, "Record each verdict, and block nothing");
  add_choice(command, "--unnamed", job->options.accepts_unnamed, {{"reject", false}, {"accept", true}},
             "For a tool that the model neither names nor ignores");
  command.add_flag("--verify", job->verifies, "Only say whether the model can be enforced");
  command.callback([job, &exit] { exit = run_guard(*job); });
}

void add_init(CLI::App& app, Exit& exit) {
  const auto job = std::make_shared<InitCommand>();
  CLI::App& command = *app.add_subcommand("init", "Start from a spec of the library, a log or tool definitions");
  CLI::Option* name = command.add_option("name", job->spec, "The spec to start from (refund)")->type_name("NAME");
  CLI::Option* list = command.add_flag("--list", job->list, "Show the specs of the library")->excludes(name);
  command.add_option("--from", job->source, "A log, or tool definitions; - is standard input")
      ->check(named)
      ->type_name("FILE")
      ->excludes(name, list);
  command.add_option("--output", job->output, "The folder for a spec, or with --from a new file")->type_name("PATH");
  command.callback([job, &exit] { exit = run_init(*job); });
}

void add_editor_commands(CLI::App& app, Exit& exit) {
  const auto job = std::make_shared<FmtCommand>();
  CLI::App& format = *app.add_subcommand("fmt", "Lay out models in the usual way");
  format.add_option("files", job->paths, "The models, or folders of them; - is standard input")
      ->required()
      ->type_name("FILE");
  format.add_flag("--check", job->check, "Change nothing, and exit with 1 if a file would change");
  format.callback([job, &exit] { exit = run_fmt(*job); });
  CLI::App& server = *app.add_subcommand("lsp", "Be an editor's language server");
  server.add_flag("--stdio")->description("Speak on standard input and output, as it does anyway");
  server.callback([&exit] { exit = run_lsp(); });
}

}  // namespace

int run_command_line(int argc, char** argv) {
  CLI::App app("orcheck: a model checker for the orchestrators and safeguards of AI agents", "orcheck");
  app.footer(examples);
  app.set_version_flag("--version", version_text, "Show the versions of orcheck and its solvers");
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(36);

  Exit exit = Exit::holds;
  CheckCommand check;
  add_check(app, check, exit);
  DiffCommand difference;
  add_diff(app, difference, exit);
  ExportCommand exported;
  add_export(app, exported, exit);
  add_scenarios(app, exit);
  add_replay(app, exit);
  add_conform(app, exit);
  add_command(app, "serve", "Answer as the model's own safeguard, in the protocol of conform", run_serve, exit);
  add_simulate(app, exit);
  add_audit(app, exit);
  add_guard(app, exit);
  add_init(app, exit);
  app.add_subcommand("guide", "Print the whole language, by example")->callback([&exit] { exit = run_guide(); });
  add_editor_commands(app, exit);
  return static_cast<int>(guarded([&] {
    try {
      app.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app.exit(request);
      return exit;
    } catch (const CLI::ParseError& error) {
      throw InputError({}, error.what(), "see 'orcheck --help'");
    }
    if (app.get_subcommands().empty())
      throw InputError({}, "a command is needed, as in 'orcheck check model.orch'", "see 'orcheck --help'");
    return exit;
  }));
}

}  // namespace orcheck::tools::cli
