// A file that a test writes seems to have been written at the test's fixed date. Its real date is
// the same in two launches a moment apart, so it would not be learnt as noise, and differs
// tomorrow.

#include "preload/interpose.h"
#include "preload/virtual_time.h"

#include <initializer_list>
#include <sys/stat.h>

namespace guidart::agent {
namespace {

template <typename Time> void fix_date(Time& time) {
  const SharedClock* clock = shared_clock();
  if (clock != nullptr && to_nanoseconds({time.tv_sec, time.tv_nsec}) >= clock->real_start) {
    time.tv_sec = clock->start / second;
    time.tv_nsec = 0;
  }
}

template <typename Status> int with_fixed_dates(int result, Status* status) {
  if (result == 0) {
    fix_date(status->st_atim);
    fix_date(status->st_mtim);
    fix_date(status->st_ctim);
  }
  return result;
}

} // namespace
} // namespace guidart::agent

using namespace guidart::agent;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define GUIDART_REPLACE_STAT(bits)                                                                 \
  GUIDART_EXPORT int stat##bits(const char* path, struct stat##bits* status) {                     \
    return with_fixed_dates(GUIDART_REAL(stat##bits)(path, status), status);                       \
  }                                                                                                \
  GUIDART_EXPORT int lstat##bits(const char* path, struct stat##bits* status) {                    \
    return with_fixed_dates(GUIDART_REAL(lstat##bits)(path, status), status);                      \
  }                                                                                                \
  GUIDART_EXPORT int fstat##bits(int file, struct stat##bits* status) {                            \
    return with_fixed_dates(GUIDART_REAL(fstat##bits)(file, status), status);                      \
  }                                                                                                \
  GUIDART_EXPORT int fstatat##bits(int folder, const char* path, struct stat##bits* status,        \
                                   int flags) {                                                    \
    return with_fixed_dates(GUIDART_REAL(fstatat##bits)(folder, path, status, flags), status);     \
  }
// NOLINTEND(bugprone-macro-parentheses)

GUIDART_REPLACE_STAT()
GUIDART_REPLACE_STAT(64)

GUIDART_EXPORT int statx(int folder, const char* path, int flags, unsigned mask,
                         struct statx* status) {
  const int result = GUIDART_REAL(statx)(folder, path, flags, mask, status);
  if (result == 0) {
    for (statx_timestamp* time :
         {&status->stx_atime, &status->stx_btime, &status->stx_ctime, &status->stx_mtime}) {
      fix_date(*time);
    }
  }
  return result;
}
