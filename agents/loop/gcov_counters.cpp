// Such a build exports nothing of gcov's, and writes its counters only as it exits. So a fork of it
// runs gcov's own exit handler, and no other.

#include "loop/gcov_counters.h"

#include <cerrno>
#include <cstdlib>
#include <link.h>
#include <span>
#include <string_view>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace guidart::agent {
namespace {

using Handler = void (*)();
using Handlers = std::span<const Handler>;

constexpr std::string_view mark_of_gcov = "GCOV_PREFIX_STRIP";

Handlers exit_handlers_in(const ElfW(Dyn) * entry, ElfW(Addr) base) {
  const Handler* first = nullptr;
  std::size_t bytes = 0;
  for (; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_FINI_ARRAY) {
      first = reinterpret_cast<const Handler*>(base + entry->d_un.d_ptr);
    } else if (entry->d_tag == DT_FINI_ARRAYSZ) {
      bytes = entry->d_un.d_val;
    }
  }
  return {first, bytes / sizeof(Handler)};
}

int note_if_counted(dl_phdr_info* part, size_t /*size*/, void* found) {
  const std::string_view name = part->dlpi_name;
  if (name.starts_with("/lib") || name.starts_with("/usr/lib")) {
    return 0;
  }
  bool is_counted = false;
  const ElfW(Dyn)* dynamic = nullptr;
  for (const ElfW(Phdr) & segment : std::span(part->dlpi_phdr, part->dlpi_phnum)) {
    const std::string_view bytes(reinterpret_cast<const char*>(part->dlpi_addr + segment.p_vaddr),
                                 segment.p_filesz);
    if (segment.p_type == PT_DYNAMIC) {
      dynamic = reinterpret_cast<const ElfW(Dyn)*>(bytes.data());
    } else if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0) {
      // The agent has the mark too, in this very file.
      const std::size_t at = bytes.find(mark_of_gcov);
      is_counted |= at != std::string_view::npos && &bytes[at] != mark_of_gcov.data();
    }
  }
  if (is_counted) {
    static_cast<std::vector<Handlers>*>(found)->push_back(
        exit_handlers_in(dynamic, part->dlpi_addr));
  }
  return 0;
}

} // namespace

void write_gcov_counters(const std::string& folder) {
  std::vector<Handlers> parts;
  dl_iterate_phdr(note_if_counted, &parts);
  // With no signal at its end, and none of the application's handlers for a fork.
  const long child = parts.empty() ? -1 : syscall(SYS_clone, 0, 0, 0, 0, 0);
  if (child != 0) {
    while (child > 0 && waitpid(static_cast<pid_t>(child), nullptr, __WALL) < 0 && errno == EINTR) {
    }
    return;
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::string own = folder + "/gcov-" + std::to_string(i);
    setenv("GCOV_PREFIX", own.c_str(), 1);
    // They are sorted by priority. Only a sanitizer's come before gcov's.
    for (auto handler = parts[i].begin();
         handler != parts[i].end() && access(own.c_str(), F_OK) != 0; ++handler) {
      (*handler)();
    }
  }
  _exit(0);
}

} // namespace guidart::agent
