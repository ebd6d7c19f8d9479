#pragma once

#include "guidart/model/screenshot.h"
#include "guidart/model/state.h"
#include "guidart/store/database.h"

#include <set>
#include <unordered_map>

namespace guidart {

/// The states in one file, each stored once as its difference from the first. Thread-safe.
class StateStore {
public:
  explicit StateStore(Database& database) : database_(database) {}

  void put(const State& state);
  /// Null if the file does not have it.
  std::shared_ptr<const State> find(Key hash);
  /// Each widget that any state has, once for each set of values and place.
  void for_each_widget(const std::function<void(const Placed&)>& visit);
  void clear();

  /// A packed picture that one of the states names. Empty if the file does not have it.
  std::string picture(const std::string& name);
  /// Does nothing once the file's pictures have reached their limit.
  void put_picture(const std::string& name, const std::string& packed);

  /// Of the state with that hash. It is dropped once pictures have taken half their room.
  void put_screenshot(Key state, const Screenshot& screenshot);
  std::optional<Screenshot> screenshot(Key state);
  std::set<Key> states_with_screenshots();
  /// Takes over all states, pictures and screenshots of another file.
  void copy_from(StateStore& other);

private:
  using Ids = std::vector<std::int64_t>;

  std::int64_t id_of(const Placed& placed);
  const Placed& widget(std::int64_t id);
  Ids against_base(const Ids& ids);
  std::int64_t picture_bytes();
  /// If the file has none, `candidate` becomes it.
  const Picture& first_screen(const Picture& candidate);

  Database& database_;
  std::mutex mutex_;
  std::optional<Ids> base_;
  std::recursive_mutex picture_mutex_;
  Picture first_screen_;
  std::optional<std::int64_t> picture_bytes_;
  std::optional<std::unordered_map<Key, std::int64_t>> ids_;
  std::unordered_map<std::int64_t, Placed> widgets_;
  std::unordered_map<Key, std::shared_ptr<const State>> recent_;
};

} // namespace guidart
