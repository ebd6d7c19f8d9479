// Serves a folder to the browser in the same sandbox: file-server FOLDER PORT PAGE
// PAGE is the application's own page, within the folder.

#include <filesystem>
#include <fstream>
#include <httplib.h>
#include <sstream>

namespace {

// Each connection that the browser keeps open holds one.
constexpr std::size_t threads = 32;

} // namespace

int main(int count, char** arguments) {
  if (count != 4) {
    return 2;
  }
  const std::filesystem::path folder = arguments[1];
  const std::filesystem::path page = folder / arguments[3];
  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(threads); };
  server.set_tcp_nodelay(true);
  server.set_keep_alive_max_count(SIZE_MAX);
  server.set_file_extension_and_mimetype_mapping("cjs", "text/javascript");
  // The files stay as they are for as long as the browser runs.
  server.set_mount_point("/", folder, {{"Cache-Control", "max-age=31536000"}});
  // The library would compress text for a browser that says that it can take it.
  server.set_pre_routing_handler([](const httplib::Request& request, httplib::Response&) {
    const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
    return httplib::Server::HandlerResponse::Unhandled;
  });
  // As static hosts do, it finds /about in about.html, and leaves other routes to the page.
  server.Get(R"(/([^.]*))", [&](const httplib::Request& request, httplib::Response& response) {
    const std::filesystem::path own = folder.string() + request.path + ".html";
    if (request.get_header_value("Accept").find("text/html") == std::string::npos) {
      response.status = 404;
      return;
    }
    std::ostringstream content;
    content << std::ifstream(std::filesystem::exists(own) ? own : page).rdbuf();
    response.set_content(content.str(), "text/html");
  });
  return server.listen("127.0.0.1", std::stoi(arguments[2])) ? 0 : 1;
}
