// A fork keeps every thread's stack and local storage, and loses only the kernel's record of it. So
// each thread is stopped in a signal handler, and in the child a new kernel thread returns from
// that handler in its place.

#include "preload/thread_freeze.h"

#include "preload/interpose.h"
#include "preload/timed_wait.h"

#include <csignal>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

namespace guidart::agent {
namespace {

constexpr Nanoseconds longest_wait_for_threads = 2 * second;

int freezing_signal() { return SIGRTMAX - 2; }

/// Lies on the stack of the thread that it describes.
struct Parked {
  Parked* next;
  ucontext_t context;
  pid_t thread;
  void* local_storage;
  /// Where the C library keeps the thread's id, and waits for its end.
  pid_t* id_address;
  void* robust_locks;
  std::size_t robust_size;
  /// The new thread needs a stack for the moment before it takes over the old one.
  alignas(64) std::array<char, 16384> first_stack;
};

std::atomic<Parked*> parked;
std::atomic<std::size_t> parked_count;
Nanoseconds frozen_since = 0;
Nanoseconds frozen_before = 0;
__attribute__((tls_model("initial-exec"))) thread_local volatile bool frozen_lately = false;

void park(int /*signal*/) {
  const int error = errno;
  Parked self; // NOLINT(cppcoreguidelines-pro-type-member-init)
  self.thread = gettid();
  self.local_storage = __builtin_thread_pointer();
  if (prctl(PR_GET_TID_ADDRESS, &self.id_address) != 0) {
    return;
  }
  syscall(SYS_get_robust_list, 0, &self.robust_locks, &self.robust_size);
  getcontext(&self.context);
  if (gettid() == self.thread) {
    self.next = parked.exchange(&self);
    ++parked_count;
    while (true) {
      syscall(SYS_ppoll, nullptr, 0, nullptr, nullptr, 0);
    }
  }
  syscall(SYS_set_robust_list, self.robust_locks, self.robust_size);
  for (SharedClock::Wait& wait : shared_clock()->waits) {
    if (wait.thread == self.thread) {
      wait.thread = gettid();
    }
  }
  frozen_lately = true;
  errno = error;
}

void revive(Parked& thread) {
  constexpr int as_a_thread = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD |
                              CLONE_SYSVSEM | CLONE_SETTLS | CLONE_PARENT_SETTID |
                              CLONE_CHILD_CLEARTID;
  const auto resume = [](void* context) { return setcontext(static_cast<ucontext_t*>(context)); };
  if (clone(resume, thread.first_stack.end(), as_a_thread, &thread.context, thread.id_address,
            thread.local_storage, thread.id_address) < 0) {
    _exit(1);
  }
}

/// Libraries start their threads with all signals blocked.
template <typename Change> int keeping_freezable(Change change, const sigset_t* signals) {
  if (signals == nullptr) {
    return change(signals);
  }
  sigset_t others = *signals;
  sigdelset(&others, freezing_signal());
  return change(&others);
}

} // namespace

bool freeze_threads(std::span<const int> threads) {
  struct sigaction action{};
  action.sa_handler = park;
  action.sa_flags = SA_RESTART;
  sigfillset(&action.sa_mask);
  sigaction(freezing_signal(), &action, nullptr);
  frozen_since = real_time();
  for (const int thread : threads) {
    tgkill(getpid(), thread, freezing_signal());
  }
  while (parked_count < threads.size() && real_time() < frozen_since + longest_wait_for_threads) {
    real_poll(nullptr, 0, 20'000);
  }
  return parked_count == threads.size();
}

pid_t fork_with_threads() {
  const pid_t child = _Fork();
  if (child == 0) {
    frozen_before += real_time() - frozen_since;
    parked_count = 0;
    for (Parked* next = parked.exchange(nullptr); next != nullptr;) {
      Parked& thread = *next;
      next = thread.next;
      revive(thread);
    }
  }
  return child;
}

Nanoseconds frozen_time() { return frozen_before; }

bool was_frozen() {
  const bool frozen = frozen_lately;
  frozen_lately = false;
  return frozen;
}

} // namespace guidart::agent

using namespace guidart::agent;

GUIDART_EXPORT int pthread_sigmask(int how, const sigset_t* signals, sigset_t* before) {
  return keeping_freezable(
      [&](const sigset_t* kept) { return GUIDART_REAL(pthread_sigmask)(how, kept, before); },
      signals);
}

GUIDART_EXPORT int sigprocmask(int how, const sigset_t* signals, sigset_t* before) {
  return keeping_freezable(
      [&](const sigset_t* kept) { return GUIDART_REAL(sigprocmask)(how, kept, before); }, signals);
}
