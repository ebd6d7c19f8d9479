#include "preload/loader.h"

#include "preload/endings.h"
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
  const char* toolkit_library;
  const char* agent_library;
  bool present = false;
  bool tried = false;
  AttachFunction* attach = nullptr;
};

// Qt comes first: a Qt program may load GTK for its theme.
std::array<Candidate, 3> candidates{{{"/libQt6Widgets", "agent-qt6.so"},
                                     {"/libQt5Widgets", "agent-qt5.so"},
                                     {"/libgtk-3", "agent-gtk3.so"}}};

LoopHook hook{-1, nullptr};
pthread_t gui_thread;
std::atomic_flag searching;

int note_toolkits(dl_phdr_info* library, size_t /*size*/, void* seen_loads) {
  auto& seen = *static_cast<unsigned long long*>(seen_loads);
  if (library->dlpi_name[0] == '\0' && library->dlpi_adds == seen) {
    return 1;
  }
  if (library->dlpi_name[0] == '\0') {
    seen = library->dlpi_adds;
  }
  for (Candidate& candidate : candidates) {
    candidate.present |= std::strstr(library->dlpi_name, candidate.toolkit_library) != nullptr;
  }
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

void attach_if_ready(const char* folder) {
  static const Host host{shared_clock(), thread_time,      rest, real_time, real_poll,
                         freeze_threads, fork_with_threads};
  static unsigned long long seen_loads = 0;
  dl_iterate_phdr(note_toolkits, &seen_loads);
  for (Candidate& candidate : candidates) {
    if (candidate.present && !candidate.tried) {
      load(candidate, folder);
    }
    if (candidate.attach != nullptr && candidate.attach(&host, &hook)) {
      gui_thread = pthread_self();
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
    if (folder != nullptr && gettid() == getpid() && waits_are_virtual() &&
        !searching.test_and_set()) {
      attach_if_ready(folder);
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
