#pragma once

#include <string>

/// Keys as X and GDK number them, and as events name them: "Ctrl+S", "Enter".
namespace guidart::agent::x11 {

constexpr unsigned shift = 1U << 0U;
constexpr unsigned control = 1U << 2U;
constexpr unsigned alt = 1U << 3U;
constexpr unsigned meta = 1U << 26U;

struct Keystroke {
  unsigned key = 0;
  unsigned modifiers = 0;
};

Keystroke keystroke_named(const std::string& keys);
/// `character` is the toolkit's name for the key alone.
std::string name_of(Keystroke keys, const std::string& character);

/// One for each character of `text`, which is UTF-8.
std::u32string keys_that_type(const std::string& text);

} // namespace guidart::agent::x11
