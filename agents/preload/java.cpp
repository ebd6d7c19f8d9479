// What a Java virtual machine needs before an agent can be loaded into it.

#include "preload/interpose.h"
#include "preload/virtual_time.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <pwd.h>
#include <unistd.h>

namespace guidart::agent {
namespace {

// A test is over before the optimising compiler has paid for itself, and no one reads the counters.
constexpr std::array quick_start{"-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"};

/// The file of this library if `caller` lies in the virtual machine, or else `name`.
__attribute__((noinline)) const char* source_of_clock(const char* name, const void* caller) {
  Dl_info machine{};
  Dl_info own{};
  return dladdr(caller, &machine) != 0 && std::strstr(machine.dli_fname, "/libjvm.so") != nullptr &&
                 dladdr(&quick_start, &own) != 0
             ? own.dli_fname
             : name;
}

} // namespace
} // namespace guidart::agent

using namespace guidart::agent;

/// Before Java 17, the machine takes its clock straight from librt.
/// This must end in a tail call: the C library searches by the RUNPATH of whoever has called.
GUIDART_EXPORT void* dlopen(const char* name, int flags) {
  if (name != nullptr && std::strcmp(name, "librt.so.1") == 0) {
    name = source_of_clock(name, __builtin_return_address(0));
  }
  return GUIDART_REAL(dlopen)(name, flags);
}

/// Java takes `user.home`, and with it the place of its preferences, from here and not from HOME.
GUIDART_EXPORT passwd* getpwuid(uid_t user) {
  passwd* account = GUIDART_REAL(getpwuid)(user);
  if (char* home = std::getenv("HOME"); account != nullptr && home != nullptr && user == getuid()) {
    account->pw_dir = home;
  }
  return account;
}

/// The `java` command. JAVA_TOOL_OPTIONS would add a line to what `java -version` prints, which
/// start scripts read. The command's own options come later, and so win.
// NOLINTNEXTLINE(readability-identifier-naming)
GUIDART_EXPORT int JLI_Launch(int count, const char** arguments, int fixed_count,
                              const char** fixed, int class_count, const char** classes,
                              const char* full_version, const char* version, const char* program,
                              const char* launcher, unsigned char is_tool, unsigned char expands,
                              unsigned char windowed, int ergonomics) {
  if (is_tool == 0 && shared_clock() != nullptr) {
    auto** longer = static_cast<const char**>(
        std::calloc(static_cast<std::size_t>(count) + quick_start.size() + 2, sizeof(char*)));
    longer[0] = arguments[0];
    const char** end = std::ranges::copy(quick_start, longer + 1).out;
    if (const char* coverage = std::getenv("GUIDART_JACOCO")) {
      *end++ = coverage;
    }
    count = static_cast<int>(std::copy(arguments + 1, arguments + count, end) - longer);
    arguments = longer;
  }
  return GUIDART_REAL(JLI_Launch)(count, arguments, fixed_count, fixed, class_count, classes,
                                  full_version, version, program, launcher, is_tool, expands,
                                  windowed, ergonomics);
}
