#include "preload/endings.h"

#include <array>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>
#include <unwind.h>

namespace guidart::agent {
namespace {

constexpr int most_frames = 32;

struct Trace {
  int file;
  int frames = 0;
  bool past_handler = false;
};

int open_endings() {
  const char* path = std::getenv("GUIDART_ENDINGS");
  return path != nullptr ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
}

_Unwind_Reason_Code write_frame(_Unwind_Context* context, void* argument) {
  auto& trace = *static_cast<Trace*>(argument);
  int interrupted = 0;
  // A return address lies after its call; only the interrupted frame's address is exact.
  const auto found = _Unwind_GetIPInfo(context, &interrupted);
  const auto address = found - (interrupted != 0 ? 0 : 1);
  trace.past_handler |= interrupted != 0;
  Dl_info symbol{};
  link_map* module = nullptr;
  if (!trace.past_handler || dladdr1(reinterpret_cast<void*>(address), &symbol,
                                     reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) {
    return _URC_NO_REASON;
  }
  std::array<char, PATH_MAX> program{};
  const bool in_program = module->l_name[0] == '\0' &&
                          readlink("/proc/self/exe", program.data(), program.size() - 1) > 0;
  dprintf(trace.file, "frame %d %#lx %s\n", getpid(), address - module->l_addr,
          in_program ? program.data() : module->l_name);
  return ++trace.frames < most_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void on_fatal_signal(int number) {
  Trace trace{open_endings()};
  dprintf(trace.file, "signal %d %d\n", getpid(), number);
  _Unwind_Backtrace(write_frame, &trace);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

__attribute__((constructor)) void watch_fatal_signals() {
  // A stack overflow leaves no room for the handler on the thread's own stack.
  static std::array<char, 65536> spare_stack;
  stack_t stack{};
  if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
    stack = {spare_stack.data(), 0, spare_stack.size()};
    sigaltstack(&stack, nullptr);
  }
  for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) {
    struct sigaction action{};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
      action.sa_handler = on_fatal_signal;
      action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
      sigaction(number, &action, nullptr);
    }
  }
}

} // namespace

void report_exit_too() {
  on_exit([](int code, void*) { dprintf(open_endings(), "exit %d %d\n", getpid(), code & 0xff); },
          nullptr);
}

} // namespace guidart::agent
