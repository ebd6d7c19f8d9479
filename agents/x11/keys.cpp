#include "x11/keys.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include <X11/Xutil.h>

namespace guidart::agent::x11 {
namespace {

using Named = std::pair<std::string_view, unsigned>;
constexpr std::array<Named, 4> modifier_names{
    {{"Meta+", meta}, {"Ctrl+", control}, {"Alt+", alt}, {"Shift+", shift}}};
constexpr std::array<Named, 5> key_names{{{"Enter", XK_Return},
                                          {"Space", XK_space},
                                          {"Backspace", XK_BackSpace},
                                          {"PgUp", XK_Page_Up},
                                          {"PgDown", XK_Page_Down}}};
constexpr char32_t beyond_latin_1 = 0x100;
constexpr char32_t unicode_keys = 0x1000000;

} // namespace

Keystroke keystroke_named(const std::string& keys) {
  std::string name = keys;
  unsigned modifiers = 0;
  for (const auto& [prefix, mask] : modifier_names) {
    if (name.starts_with(prefix)) {
      name.erase(0, prefix.size());
      modifiers |= mask;
    }
  }
  const auto* alias = std::ranges::find(key_names, name, &Named::first);
  const std::u32string typed = keys_that_type(name);
  KeySym lower = 0;
  KeySym upper = 0;
  XConvertCase(alias != key_names.end() ? alias->second
               : typed.size() == 1      ? typed[0]
                                        : XStringToKeysym(name.c_str()),
               &lower, &upper);
  return {static_cast<unsigned>((modifiers & shift) != 0 ? upper : lower), modifiers};
}

std::string name_of(Keystroke keys, const std::string& character) {
  std::string name;
  for (const auto& [prefix, mask] : modifier_names) {
    name += (keys.modifiers & mask) != 0 ? prefix : "";
  }
  const auto* alias = std::ranges::find(key_names, keys.key, &Named::second);
  return name.append(alias != key_names.end() ? alias->first : character);
}

std::u32string keys_that_type(const std::string& text) {
  std::u32string keys = std::filesystem::path(std::u8string(text.begin(), text.end())).u32string();
  for (char32_t& key : keys) {
    key = key == '\n'            ? XK_Return
          : key == '\t'          ? XK_Tab
          : key < beyond_latin_1 ? key
                                 : key | unicode_keys;
  }
  return keys;
}

} // namespace guidart::agent::x11
