#include "guidart/os/needed_files.h"

#include "guidart/model/text.h"

#include <algorithm>
#include <pwd.h>

namespace guidart {
namespace {

constexpr std::size_t longest_script = 65'536;

bool is_shared_place(const fs::path& folder) {
  const auto holds_home = [&](const fs::path& home) { return is_within(home, folder); };
  return folder == "/tmp" || folder == "/var/tmp" || folder == "/opt" || folder == "/var" ||
         folder == "/run" || folder.filename() == ".local" ||
         std::ranges::any_of(real_homes(), holds_home);
}

std::vector<std::string> words_of(std::string text, std::string_view separators) {
  std::ranges::replace_if(
      text, [&](char letter) { return separators.find(letter) != std::string::npos; }, '\0');
  std::vector<std::string> words = split(text, '\0');
  std::erase(words, "");
  return words;
}

bool is_code(const fs::path& file) {
  const std::string name = file.filename();
  return name.ends_with(".py") || name.ends_with(".jar") || name.ends_with(".so") ||
         name.ends_with(".sh") || name.ends_with(".qml") ||
         name.find(".so.") != std::string::npos || access(file.c_str(), X_OK) == 0;
}

bool holds_code(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / "bin", ignored) ||
         std::ranges::any_of(fs::directory_iterator(folder, ignored), [&](const auto& entry) {
           return entry.is_regular_file(ignored) && is_code(entry.path());
         });
}

class Search {
public:
  explicit Search(const LaunchPlan& plan) : plan_(plan) {}

  void add_command(const Arguments& command) {
    for (const std::string& word : command) {
      add_named(word);
    }
    // Commands such as `env` and `sh -c` name the real program among their arguments.
    for (const std::string& word : words_of(join(command, " "), " \"';")) {
      if (const auto program = find_program(word, plan_.directory)) {
        add_code(*program);
      }
    }
  }

  void add_named(const std::string& word) {
    std::vector<std::string> parts = words_of(word, "=:");
    parts.push_back(word);
    for (const std::string& part : parts) {
      const fs::path path = (plan_.directory / part).lexically_normal();
      std::error_code ignored;
      if (fs::is_regular_file(path, ignored) && is_code(path)) {
        add_code(path);
      } else if (fs::is_regular_file(path, ignored) || fs::is_directory(path, ignored)) {
        add_path(path);
      }
    }
  }

  NeededFiles finish() {
    Arguments search_path;
    const char* callers = std::getenv("PATH");
    for (const std::string& folder : split(callers != nullptr ? callers : "", ':')) {
      if (!is_system(folder) && program_folders_.contains(folder)) {
        search_path.push_back(folder);
      }
    }
    search_path.emplace_back("/usr/local/bin:/usr/bin:/bin");
    found_.environment["PATH"] = join(search_path, ":");
    return std::move(found_);
  }

private:
  void add_path(const fs::path& named) {
    const fs::path path = named.has_filename() ? named : named.parent_path();
    for (const fs::path& form : {path, fs::weakly_canonical(path)}) {
      if (!is_system(form) && !is_shared_place(form)) {
        found_.paths.insert(form);
      }
    }
  }

  void add_code(const fs::path& file) {
    if (!seen_.insert(file).second) {
      return;
    }
    add_path(installation_of(file));
    // Its folder may be one that the sandbox hides.
    add_path(file);
    program_folders_.insert(file.parent_path());
    if (file.filename().string().starts_with("python")) {
      add_python_user_packages();
    }
    if (fs::is_symlink(file)) {
      add_code((fs::canonical(file.parent_path()) / fs::read_symlink(file)).lexically_normal());
    } else if (const std::string start = read_file(file, longest_script); start.starts_with("#!")) {
      add_script(start, file.parent_path());
    } else if (start.starts_with("\177ELF")) {
      add_libraries(file);
    }
  }

  /// A wrapper script names the programs that it starts and the folders that they load from.
  void add_script(const std::string& text, const fs::path& folder) {
    const std::string first_line = text.substr(2, text.find('\n') - 2);
    const bool is_shell = first_line.find("sh") != std::string::npos;
    std::string script = is_shell ? text.substr(2) : first_line;
    if (const char* home = std::getenv("HOME")) {
      script = replaced(replaced(script, "${HOME}", home), "$HOME", home);
    }
    std::vector<std::string> words = words_of(script, " \t\r\n\"'=:;(){}`");
    std::ranges::copy(words_of(script, "\n\"'"), std::back_inserter(words));
    for (const std::string& word : std::set(words.begin(), words.end())) {
      // What follows `$(dirname "$0")` or a variable is taken to start at the script's folder.
      const std::size_t up = word.find("/../");
      const fs::path path = up != std::string::npos && (up == 0 || word.starts_with('$'))
                                ? (folder / word.substr(up + 1)).lexically_normal()
                                : (plan_.directory / word).lexically_normal();
      std::error_code ignored;
      if (fs::is_regular_file(path, ignored) && is_code(path)) {
        add_code(path);
      } else if (fs::is_directory(path, ignored) && word.size() > 1 && holds_code(path)) {
        add_path(installation_of(path / "any"));
      } else if (const auto program = find_program(word, plan_.directory);
                 program && (!is_system(*program) || word.starts_with("python"))) {
        add_code(*program);
      }
    }
  }

  void add_libraries(const fs::path& program) {
    Environment environment;
    if (const auto path = plan_.environment.find("LD_LIBRARY_PATH");
        path != plan_.environment.end()) {
      environment.insert(*path);
    }
    for (const std::string& line : split(run_program({"ldd", program}, environment).output, '\n')) {
      const std::size_t start = line.find('/');
      const std::size_t end = line.rfind(" (0x");
      if (start < end && end != std::string::npos) {
        const fs::path library = fs::path(line.substr(start, end - start)).lexically_normal();
        add_path(installation_of(library));
        add_path(installation_of(fs::weakly_canonical(library)));
      }
    }
  }

  void add_python_user_packages() {
    const char* home = std::getenv("HOME");
    std::error_code ignored;
    if (home != nullptr && fs::is_directory(fs::path(home) / ".local/lib", ignored)) {
      add_path(fs::path(home) / ".local/lib");
      found_.environment["PYTHONUSERBASE"] = fs::path(home) / ".local";
    }
  }

  const LaunchPlan& plan_;
  NeededFiles found_;
  std::set<fs::path> seen_;
  std::set<fs::path> program_folders_;
};

} // namespace

const std::vector<fs::path>& system_folders() {
  static const std::vector<fs::path> folders{"/usr",
                                             "/etc",
                                             "/bin",
                                             "/sbin",
                                             "/lib",
                                             "/lib32",
                                             "/lib64",
                                             "/nix/store",
                                             "/var/cache/fontconfig",
                                             "/var/lib/dictionaries-common",
                                             "/sys/devices/system/cpu"};
  return folders;
}

bool is_system(const fs::path& path) {
  const auto holds = [&](const fs::path& folder) { return is_within(path, folder); };
  return std::ranges::any_of(system_folders(), holds) || holds("/proc") || holds("/sys") ||
         holds("/dev");
}

std::set<fs::path> real_homes() {
  static const std::set<fs::path> homes = [] {
    std::set<fs::path> found;
    const passwd* account = getpwuid(getuid());
    for (const char* home : {std::getenv("HOME"), account != nullptr ? account->pw_dir : nullptr}) {
      std::error_code missing;
      if (const fs::path real = fs::canonical(home != nullptr ? home : "", missing); !missing) {
        found.insert(real);
      }
    }
    return found;
  }();
  return homes;
}

fs::path installation_of(const fs::path& file) {
  static const std::set<fs::path> parts_of_a_prefix{"bin",   "sbin",    "lib",
                                                    "lib64", "libexec", "shims"};
  const fs::path folder = file.parent_path();
  if (is_shared_place(folder)) {
    return file;
  }
  const bool goes_up =
      parts_of_a_prefix.contains(folder.filename()) && !is_shared_place(folder.parent_path());
  return goes_up ? folder.parent_path() : folder;
}

NeededFiles find_needed_files(const LaunchPlan& plan) {
  Search search(plan);
  search.add_command(plan.command);
  search.add_command(plan.browser);
  for (const Service& service : plan.services) {
    search.add_command(service.command);
  }
  for (const auto& [name, value] : plan.environment) {
    search.add_named(value);
  }
  return search.finish();
}

} // namespace guidart
