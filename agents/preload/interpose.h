#pragma once

#include <dlfcn.h>

/// Marks a function that replaces the C library's.
#define GUIDART_EXPORT extern "C" __attribute__((visibility("default")))

/// The definition of `name` that ours hides.
#define GUIDART_REAL(name)                                                                         \
  ([] {                                                                                            \
    static auto* const next = reinterpret_cast<decltype(&::name)>(dlsym(RTLD_NEXT, #name));        \
    return next;                                                                                   \
  }())
