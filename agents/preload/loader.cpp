#include "preload/loader.h"

#include "preload/endings.h"
#include "preload/own_widgets.h"
#include "preload/thread_freeze.h"
#include "preload/timed_wait.h"

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <unistd.h>

namespace guidart::agent {
namespace {

struct Candidate {
  const char* agent_library;
  /// It needs both.
  std::array<const char*, 2> toolkit_libraries;
  /// Its loop is not the main thread's. It waits for the display and for a pipe, and for no more.
  bool has_own_thread = false;
  std::array<bool, 2> present{};
  bool tried = false;
  AttachFunction* attach = nullptr;
};

// Java and Qt come first: they may load GTK for its theme.
std::array<Candidate, 9> candidates{{{"agent-swing.so", {"/libawt_xawt.so", "/libjvm.so"}, true},
                                     {"agent-qt6-mixed.so", {"/libQt6Widgets", "/libQt6Quick."}},
                                     {"agent-qt6.so", {"/libQt6Widgets", ""}},
                                     {"agent-qt6-quick.so", {"/libQt6Quick.", ""}},
                                     {"agent-qt5-mixed.so", {"/libQt5Widgets", "/libQt5Quick."}},
                                     {"agent-qt5.so", {"/libQt5Widgets", ""}},
                                     {"agent-qt5-quick.so", {"/libQt5Quick.", ""}},
                                     {"agent-gtk4.so", {"/libgtk-4", ""}},
                                     {"agent-gtk3.so", {"/libgtk-3", ""}}}};

LoopHook hook{-1, nullptr};
pthread_t gui_thread;
std::atomic_flag searching;
bool has_own_widgets = false;

int note_toolkits(dl_phdr_info* library, size_t /*size*/, void* seen_loads) {
  auto& seen = *static_cast<unsigned long long*>(seen_loads);
  if (library->dlpi_name[0] == '\0' && library->dlpi_adds == seen) {
    return 1;
  }
  if (library->dlpi_name[0] == '\0') {
    seen = library->dlpi_adds;
  }
  const auto is_named = [library](const char* part) {
    return std::strstr(library->dlpi_name, part) != nullptr;
  };
  for (Candidate& candidate : candidates) {
    for (std::size_t i = 0; i < candidate.present.size(); ++i) {
      candidate.present[i] |= is_named(candidate.toolkit_libraries[i]);
    }
  }
  has_own_widgets |= std::ranges::any_of(libraries_with_own_widgets, is_named);
  return 0;
}

void load(Candidate& candidate, const char* folder) {
  candidate.tried = true;
  std::array<char, PATH_MAX> path{};
  std::snprintf(path.data(), path.size(), "%s/%s", folder, candidate.agent_library);
  if (void* library = dlopen(path.data(), RTLD_LAZY | RTLD_LOCAL)) {
    candidate.attach = reinterpret_cast<AttachFunction*>(dlsym(library, "guidart_attach"));
  } else {
    dprintf(STDERR_FILENO, "guidart: cannot load its agent: %s\n", dlerror());
  }
}

void attach_if_ready(const char* folder, std::span<const pollfd> awaited) {
  static const Host host{shared_clock(), thread_time,       rest,      real_time,       real_poll,
                         freeze_threads, fork_with_threads, keep_time, wake_due_threads};
  static unsigned long long seen_loads = 0;
  dl_iterate_phdr(note_toolkits, &seen_loads);
  if (has_own_widgets && std::getenv("GUIDART_AGENT_ANYWAY") == nullptr) {
    return;
  }
  for (Candidate& candidate : candidates) {
    if (candidate.has_own_thread ? awaited.size() != 2 : gettid() != getpid()) {
      continue;
    }
    if (candidate.present[0] && candidate.present[1] && !candidate.tried) {
      load(candidate, folder);
    }
    if (LoopHook made{}; candidate.attach != nullptr && candidate.attach(&host, &made)) {
      gui_thread = pthread_self();
      hook = {candidate.has_own_thread ? awaited[1].fd : made.marker, made.poll};
      pthread_atfork(nullptr, nullptr, [] { hook.marker = INT_MAX; });
      report_exit_too();
      return;
    }
  }
}

} // namespace

const LoopHook* hook_for(const pollfd* descriptors, nfds_t count) {
  if (hook.marker < 0) {
    const char* folder = std::getenv("GUIDART_AGENTS");
    if (folder != nullptr && (gettid() == getpid() || count == 2) && waits_are_virtual() &&
        std::getenv("GUIDART_OVER_BUS") == nullptr && !searching.test_and_set()) {
      attach_if_ready(folder, {descriptors, count});
      searching.clear();
    }
    return nullptr;
  }
  const bool is_loop = pthread_equal(pthread_self(), gui_thread) != 0 &&
                       std::any_of(descriptors, descriptors + count,
                                   [](const pollfd& entry) { return entry.fd == hook.marker; });
  return is_loop ? &hook : nullptr;
}

} // namespace guidart::agent
