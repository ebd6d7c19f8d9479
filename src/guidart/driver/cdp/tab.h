#pragma once

#include "guidart/model/snapshot.h"

#include <deque>
#include <map>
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

/// The part of a page that one copy of agents/web/reader reads: the top frame or one of another
/// origin, with the frames in it that it can get at.
struct Realm {
  /// Each has its own range of handles, of this size.
  static constexpr int handles = 1 << 24;
  static constexpr std::size_t most = 100;
  static std::size_t of(int handle) { return static_cast<std::size_t>(handle / handles); }

  std::string frame;
  /// The execution contexts of the frame's own scripts, and of the reader once that is needed.
  int context = 0;
  int reader = 0;
  /// The node of its `iframe`.
  int owner = 0;
  /// As of the latest look.
  std::vector<PageRow> rows;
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
  /// The execution contexts of its frames' own scripts, each with its frame, and those of them that
  /// have a clock apart from the top frame's.
  std::map<int, std::string> contexts;
  std::set<int> clocks;
  /// The first is the top frame's.
  std::deque<Realm> realms{Realm{target}};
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
