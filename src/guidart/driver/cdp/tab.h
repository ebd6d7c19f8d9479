#pragma once

#include "guidart/model/snapshot.h"

#include <optional>
#include <set>
#include <unordered_map>

namespace guidart {

/// One of the browser's own dialogs.
struct Prompt {
  /// "alert", "confirm", "prompt", "beforeunload" or "file".
  std::string kind;
  std::string message;
  /// What has been typed into it.
  std::string text;
  /// The input that a file chooser is for.
  int node = 0;
  /// Tells it from those before it.
  std::size_t number = 0;

  /// A file chooser leaves the page's scripts running.
  [[nodiscard]] bool stops_page() const { return kind != "file"; }
};

/// A widget as the script in a page lists it.
struct PageRow {
  /// These two are the script's own numbers, which start again in each document.
  int handle = 0;
  int parent = 0;
  bool active = false;
  /// It lies in a part that pages tend to share.
  bool in_chrome = false;
  const char* left_out = nullptr;
  SharedWidget widget;
};

/// A tab or a worker that guidart is attached to.
struct Tab {
  std::string session;
  /// Of a tab, also the id of its top frame.
  std::string target;
  bool is_page = true;
  /// Tells it from those before it in the same test.
  std::size_t number = 0;
  /// How many it has shown in this test.
  std::size_t documents = 0;
  /// The execution contexts of its frames' own scripts, and those of them that have a clock apart
  /// from the top frame's.
  std::set<int> contexts;
  std::set<int> clocks;
  /// The context of the script that reads its page. 0 until that is needed.
  int reader = 0;
  std::optional<Prompt> prompt;
  bool closed = false;
  /// The pointer has been left over its page.
  bool is_pointed_at = false;
  /// A worker that never came to rest, and is not waited for again.
  bool restless = false;

  /// As of the latest look that was possible.
  std::vector<PageRow> rows;
  std::string address;
  bool cut = false;

  [[nodiscard]] bool is_stopped() const { return prompt && prompt->stops_page(); }
};

} // namespace guidart
