// The supervisor: the first process of a worker's sandbox. It reads a launch plan from its standard
// input, which is a socket, and then serves requests on it until it closes. Each request is a line
// of JSON. Each answer is a line of JSON, followed by as many bytes as its "bytes" says.

#include "guidart/os/supervisor/confinement.h"
#include "guidart/os/supervisor/launch.h"
#include "guidart/os/supervisor/web_site.h"

#include <fcntl.h>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sys/prctl.h>

namespace guidart::supervisor {
namespace {

using nlohmann::json;

std::optional<std::string> next_line(Channel& engine) {
  std::optional<std::string> line = engine.take_line();
  while (!line && engine.fill()) {
    line = engine.take_line();
  }
  return line;
}

void reply(const Channel& engine, json header, const std::string& bytes) {
  header["bytes"] = bytes.size();
  engine.send(header.dump(-1, ' ', false, json::error_handler_t::replace) + "\n" + bytes);
}

void reply(const Channel& engine, const Answer& answer,
           const std::map<std::string, std::string>& documents = {}) {
  reply(engine,
        {{"outcome", answer.outcome},
         {"attached", answer.attached},
         {"signal", answer.signal},
         {"exit_code", answer.exit_code},
         {"frames", answer.frames},
         {"output", answer.output},
         {"documents", documents}},
        answer.message);
}

void serve(Channel& engine, const LaunchPlan& plan, const fs::path& folder) {
  Desktop desktop(plan, folder);
  std::optional<Launch> launch;
  reply(engine, json::object(), "");
  while (const std::optional<std::string> line = next_line(engine)) {
    const json request = json::parse(*line);
    const std::string operation = request.at("op");
    const std::chrono::milliseconds deadline(request.at("deadline_ms"));
    if (operation == "launch") {
      launch.emplace(
          plan, desktop,
          LaunchKind{request.at("offscreen"), request.at("to_branch"), request.at("driver")},
          engine.descriptor());
    }
    if (operation == "picture") {
      const std::string name = request.at("name");
      const Picture picture = request.at("offscreen") || !name.empty()
                                  ? launch.value().picture(name, deadline)
                                  : desktop.picture();
      reply(engine, {{"width", picture.width}, {"height", picture.height}}, picture.pixels);
    } else if (operation == "look") {
      const Answer answer = launch.value().ask("{\"op\": \"widgets\"}\n", deadline);
      reply(engine, answer, launch->documents());
    } else if (operation == "counters") {
      json files = json::array();
      std::string bytes;
      for (const auto& [name, content] : launch.value().counters(deadline)) {
        files.push_back({name, content.size()});
        bytes += content;
      }
      reply(engine, {{"files", files}}, bytes);
    } else if (operation == "freeze") {
      reply(engine, launch.value().freeze(deadline));
    } else if (operation == "branch") {
      reply(engine, launch.value().branch(request.at("depth"), deadline));
    } else {
      reply(engine, launch.value().ask(request.at("request").dump() + "\n", deadline));
    }
  }
}

void serve_web(Channel& engine, const LaunchPlan& plan, const fs::path& folder) {
  WebSite site(plan, folder, engine.descriptor());
  reply(engine, json::object(), "");
  while (const std::optional<std::string> line = next_line(engine)) {
    const json request = json::parse(*line);
    const std::string operation = request.at("op");
    if (operation == "browser") {
      engine.send_descriptors(site.start_browser(request.at("flags")));
    } else if (operation == "servers") {
      const WebSite::Serving serving = site.start_servers(
          request.at("port"), std::chrono::milliseconds(request.at("deadline_ms")));
      reply(engine, {{"port", serving.port}, {"failure", serving.failure}}, "");
    } else if (operation == "downloads") {
      reply(engine, {{"files", site.take_downloads()}}, "");
    } else {
      reply(engine,
            {{"browser", site.browser_output()},
             {"servers", site.server_output()},
             {"download_folder", site.download_folder()}},
            "");
    }
  }
}

/// Without a sandbox, no namespace clears up after the supervisor, so it does that itself.
class OwnFolder {
public:
  explicit OwnFolder(const fs::path& runtime) {
    checked(mkdtemp(path_.data()) == nullptr ? -1 : 0, path_);
    fs::create_directory_symlink(runtime, path() / "lib");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
  }
  ~OwnFolder() {
    kill_descendants(getpid());
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  OwnFolder(const OwnFolder&) = delete;
  OwnFolder& operator=(const OwnFolder&) = delete;

  [[nodiscard]] fs::path path() const { return path_; }

private:
  std::string path_ = "/tmp/guidart-XXXXXX";
};

void supervise() {
  Channel engine(Descriptor(checked(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "standard input")));
  dup2(Descriptor(open("/dev/null", O_RDONLY | O_CLOEXEC)).get(), STDIN_FILENO);
  const LaunchPlan plan = plan_from_line(next_line(engine).value());
  const auto serve_all = plan.web ? serve_web : serve;
  if (plan.sandboxed) {
    prepare_root(plan);
    serve_all(engine, plan, sandbox_run_folder);
  } else {
    serve_all(engine, plan, OwnFolder(plan.runtime).path());
  }
}

} // namespace
} // namespace guidart::supervisor

int main() {
  try {
    guidart::supervisor::supervise();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
