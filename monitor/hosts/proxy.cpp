#include "monitor/hosts/proxy.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <utility>

#include "monitor/hosts/lines.hpp"
#include "monitor/hosts/mcp_session.hpp"
#include "support/process.hpp"

namespace orcheck::monitor::hosts {
namespace {

using namespace std::chrono_literals;

/// How long a server may be silent once its client has gone, and how long it then has to end.
constexpr std::chrono::milliseconds idle_time = 5s;
constexpr std::chrono::milliseconds ending_time = 1s;
/// How long both sides may be silent while a call waits. Clients tend to give up after a minute.
constexpr std::chrono::milliseconds working_time = 45s;

/// A server and all that it starts. They end with this object, and with this process however that ends.
class Server {
 public:
  explicit Server(const std::vector<std::string>& command) {
    Descriptor its_input;
    Descriptor its_output;
    try {
      open_pipe(its_input, input);
      open_pipe(output, its_output);
      pid_ = spawn(command, {its_input.fd, its_output.fd, STDERR_FILENO}, true);
    } catch (const std::system_error& error) {
      throw InputError({}, fmt::format("cannot start '{}': {}", command.front(), error.code().message()));
    }
    fcntl(input.fd, F_SETFL, O_NONBLOCK);
    fcntl(output.fd, F_SETFL, O_NONBLOCK);
    Descriptor watched;
    open_pipe(watched, lifeline_);
    watchdog_ = spawn({"/bin/sh", "-c", fmt::format("read line; kill -KILL -{} 2>/dev/null", pid_)},
                      {watched.fd, STDERR_FILENO, STDERR_FILENO}, true);
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  ~Server() {
    lifeline_.close();
    waitpid(watchdog_, nullptr, 0);
    signal(SIGKILL);
    waitpid(pid_, nullptr, 0);
  }

  void signal(int number) const { kill(-pid_, number); }

  /// It is not reaped yet, so that no other group can get its number.
  std::optional<int> exit_code() const {
    siginfo_t info{};
    if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return std::nullopt;
    return info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
  }

  Descriptor input;
  Descriptor output;

 private:
  pid_t pid_ = 0;
  pid_t watchdog_ = 0;
  Descriptor lifeline_;  ///< The watchdog reads from it until it is closed.
};

class Proxy {
 public:
  Proxy(guard::Guard& guard, const std::string& run, const std::vector<std::string>& command)
      : session_(guard, run), server_(command) {
    sigset_t caught;
    sigemptyset(&caught);
    for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&caught, number);
    sigprocmask(SIG_BLOCK, &caught, nullptr);
    signals_.fd = signalfd(-1, &caught, SFD_CLOEXEC);
  }

  int run() {
    std::optional<int> code = server_.exit_code();
    while (!code) {
      const bool takes_input = is_client_there_ && session_.to_server.size() < guard::longest_line;
      const bool takes_output = session_.to_client.size() < guard::longest_line;
      std::array<pollfd, 5> watched{{{takes_input && takes_output && !is_within_line_ ? STDIN_FILENO : -1, POLLIN},
                                     {takes_output ? server_.output.fd : -1, POLLIN},
                                     {session_.to_server.empty() ? -1 : server_.input.fd, POLLOUT},
                                     {session_.to_client.empty() ? -1 : STDOUT_FILENO, POLLOUT},
                                     {signals_.fd, POLLIN}}};
      const int ready = poll(watched.data(), watched.size(), patience());
      if (ready == 0 && !is_within_line_) session_.stop_waiting_for_client();
      if ((ready == 0 && !is_client_there_) || (ends_at_ && std::chrono::steady_clock::now() >= *ends_at_))
        stop(ends_at_ ? SIGKILL : SIGTERM);
      if (watched[0].revents != 0) read_client();
      if (watched[1].revents != 0) read_server();
      write_server();
      write_client();
      if (watched[4].revents != 0) code = take_signal();
    }
    for (pollfd rest{server_.output.fd, POLLIN};
         rest.fd >= 0 && session_.to_client.size() < guard::longest_line && poll(&rest, 1, 0) > 0;
         rest.fd = server_.output.fd)
      read_server();
    for (pollfd out{STDOUT_FILENO, POLLOUT}; !session_.to_client.empty() && poll(&out, 1, idle_time.count()) > 0;)
      write_client();
    // A server that had to be told to end has not failed.
    return ends_at_ && !is_client_there_ && *code > 128 ? 0 : *code;
  }

 private:
  int patience() const {
    if (ends_at_) return ending_time.count();
    if (is_client_there_) return session_.holds_calls() ? working_time.count() : -1;
    return static_cast<int>((session_.awaits_server() ? working_time : idle_time).count());
  }

  void stop(int signal) {
    server_.signal(signal);
    if (!ends_at_) ends_at_ = std::chrono::steady_clock::now() + ending_time;
  }

  std::optional<int> take_signal() {
    signalfd_siginfo info{};
    if (read(signals_.fd, &info, sizeof info) > 0 && info.ssi_signo != SIGCHLD) stop(static_cast<int>(info.ssi_signo));
    return server_.exit_code();
  }

  void read_client() {
    is_client_there_ = client_lines_.read([&](const std::string& line, LineReader::Part part) {
      if (part != LineReader::Part::rest) session_.from_client(line, part == LineReader::Part::whole);
    });
    if (!is_client_there_) session_.stop_waiting_for_client();
  }

  void read_server() {
    const bool goes_on = server_lines_.read([&](const std::string& line, LineReader::Part part) {
      if (part == LineReader::Part::whole) return session_.from_server(line);
      if (part == LineReader::Part::start) session_.lose_answer(line);
      session_.to_client += line;
      is_within_line_ = !line.ends_with('\n');
    });
    if (goes_on) return;
    server_.output.close();
    if (std::exchange(is_within_line_, false)) session_.to_client += '\n';
  }

  void write_server() {
    std::string& text = session_.to_server;
    const ssize_t size = text.empty() ? 0 : write(server_.input.fd, text.data(), text.size());
    text.erase(0, size >= 0 ? size : errno == EAGAIN ? 0 : text.size());
    if (text.empty() && !is_client_there_ && !session_.holds_calls()) server_.input.close();
  }

  void write_client() {
    std::string& text = session_.to_client;
    const ssize_t size = text.empty() ? 0 : write(STDOUT_FILENO, text.data(), text.size());
    if (size >= 0 || errno == EAGAIN) return void(text.erase(0, std::max<ssize_t>(size, 0)));
    text.clear();
    is_client_there_ = false;
    stop(SIGTERM);
  }

  McpSession session_;
  Server server_;
  Descriptor signals_;
  LineReader client_lines_{STDIN_FILENO};
  LineReader server_lines_{server_.output.fd};
  bool is_client_there_ = true;
  bool is_within_line_ = false;  ///< Of the server, and passed on in pieces: nothing else may go to the client now.
  std::optional<std::chrono::steady_clock::time_point> ends_at_;
};

}  // namespace

int run_proxy(guard::Guard& guard, const std::string& run, const std::vector<std::string>& command) {
  Proxy proxy(guard, run, command);
  // A client that writes before it reads must not block the proxy. The flag is shared with others, so it is put back.
  const int flags = fcntl(STDOUT_FILENO, F_GETFL);
  fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
  const int code = proxy.run();
  fcntl(STDOUT_FILENO, F_SETFL, flags);
  return code;
}

}  // namespace orcheck::monitor::hosts
