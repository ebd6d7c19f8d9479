#pragma once

#include "guidart/driver/cdp/context.h"
#include "guidart/driver/picture_cache.h"

namespace guidart {

/// Turns what the script in a page lists into widgets.
class PageReader {
public:
  /// Brings the tab's rows up to date. False if its document has changed meanwhile.
  bool look(Context& context, Tab& tab);
  /// By the script's handles.
  static std::map<int, std::vector<Ability>> abilities(Context& context, Tab& tab);
  static Picture screenshot(Context& context, Tab& tab);

  /// All that a web page's nodes can have.
  static std::set<std::string> properties();

private:
  bool read_realm(Context& context, Tab& tab, std::size_t realm, std::vector<PageRow>& rows);
  SharedWidget widget_from(Context& context, Tab& tab, std::size_t realm, std::string_view text);

  /// By the hash of their text. Most come back in test after test.
  std::unordered_map<Key, SharedWidget> widgets_;
  PictureCache pictures_;
};

} // namespace guidart
