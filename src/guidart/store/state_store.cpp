#include "guidart/store/state_store.h"

#include "guidart/store/encoding.h"

#include <algorithm>

namespace guidart {
namespace {

constexpr std::size_t most_cached_states = 256;
constexpr std::size_t most_cached_widgets = 50'000;
constexpr std::int64_t most_picture_bytes = 64 << 20;
constexpr const char* first_screen_name = "of the first screen";
constexpr const char* screen_prefix = "of state ";

} // namespace

void StateStore::put(const State& state) {
  const std::scoped_lock lock(mutex_);
  bool known = false;
  database_.query("SELECT 1 FROM states WHERE hash = ?", {stored(state.hash())},
                  [&](const auto&) { known = true; });
  if (known) {
    return;
  }
  Ids ids;
  ids.reserve(state.widgets().size());
  for (const Placed& placed : state.widgets()) {
    ids.push_back(id_of(placed));
  }
  std::ranges::sort(ids);
  if (!base_ && !database_.read_document("first state", [](const std::string&) {})) {
    database_.put_document("first state", encode_ids(ids));
  }
  database_.execute("INSERT INTO states VALUES (?, ?, ?)",
                    {stored(state.hash()), stored(state.active_window()),
                     compress(encode_ids(against_base(ids)))});
}

std::shared_ptr<const State> StateStore::find(Key hash) {
  const std::scoped_lock lock(mutex_);
  if (const auto cached = recent_.find(hash); cached != recent_.end()) {
    return cached->second;
  }
  if (recent_.size() >= most_cached_states) {
    recent_.clear();
  }
  if (widgets_.size() >= most_cached_widgets) {
    widgets_.clear();
  }
  std::shared_ptr<const State> state;
  database_.query(
      "SELECT active_window, delta FROM states WHERE hash = ?", {stored(hash)},
      [&](const Database::Row& row) {
        std::vector<Placed> widgets;
        for (const std::int64_t id : against_base(decode_ids(decompress(row.bytes(1))))) {
          widgets.push_back(widget(id));
        }
        state = std::make_shared<State>(std::move(widgets), static_cast<Key>(row.number(0)));
        if (state->hash() != hash) {
          database_.fail_as_damaged("a state does not match its hash");
        }
        recent_[hash] = state;
      });
  return state;
}

void StateStore::for_each_widget(const std::function<void(const Placed&)>& visit) {
  database_.query("SELECT record FROM widgets", {}, [&](const Database::Row& row) {
    visit(decode<Placed>(decompress(row.bytes(0))));
  });
}

void StateStore::clear() {
  const std::scoped_lock lock(mutex_);
  database_.execute("DELETE FROM states");
  database_.execute("DELETE FROM widgets");
  database_.execute("DELETE FROM documents WHERE name = 'first state' OR name GLOB 'picture *'");
  picture_bytes_.reset();
  first_screen_ = {};
  base_.reset();
  ids_.reset();
  widgets_.clear();
  recent_.clear();
}

std::string StateStore::picture(const std::string& name) {
  std::string packed;
  database_.query("SELECT content FROM documents WHERE name = CAST(? AS TEXT)", {"picture " + name},
                  [&](const Database::Row& row) { packed = row.bytes(0); });
  return packed;
}

std::int64_t StateStore::picture_bytes() {
  const std::scoped_lock lock(picture_mutex_);
  if (!picture_bytes_) {
    database_.query(
        "SELECT coalesce(sum(length(content)), 0) FROM documents WHERE name GLOB 'picture *'", {},
        [&](const Database::Row& row) { picture_bytes_ = row.number(0); });
  }
  return *picture_bytes_;
}

void StateStore::put_picture(const std::string& name, const std::string& packed) {
  const std::scoped_lock lock(picture_mutex_);
  if (!packed.empty() && picture_bytes() < most_picture_bytes && picture(name).empty()) {
    database_.execute("INSERT INTO documents VALUES (CAST(? AS TEXT), ?)",
                      {"picture " + name, packed});
    *picture_bytes_ += std::ssize(packed);
  }
}

const Picture& StateStore::first_screen(const Picture& candidate) {
  const std::scoped_lock lock(picture_mutex_);
  if (first_screen_.width == 0) {
    put_picture(first_screen_name, candidate.width > 0 ? pack(candidate) : "");
    first_screen_ = unpack(picture(first_screen_name));
  }
  return first_screen_;
}

void StateStore::put_screenshot(Key state, const Screenshot& screenshot) {
  if (screenshot.picture.width > 0 && picture_bytes() < most_picture_bytes / 2) {
    put_picture(screen_prefix + std::to_string(state),
                pack(screenshot, first_screen(screenshot.picture)));
  }
}

std::optional<Screenshot> StateStore::screenshot(Key state) {
  const std::string packed = picture(screen_prefix + std::to_string(state));
  try {
    return packed.empty() ? std::nullopt : std::optional(unpack(packed, first_screen({})));
  } catch (const std::exception& error) {
    database_.fail_as_damaged(error.what());
  }
}

std::set<Key> StateStore::states_with_screenshots() {
  std::set<Key> states;
  database_.query("SELECT name FROM documents WHERE name GLOB 'picture of state *'", {},
                  [&](const Database::Row& row) {
                    states.insert(std::stoull(row.bytes(0).substr(row.bytes(0).rfind(' '))));
                  });
  return states;
}

void StateStore::copy_from(StateStore& other) {
  std::vector<Key> hashes;
  other.database_.query("SELECT hash FROM states", {}, [&](const Database::Row& row) {
    hashes.push_back(static_cast<Key>(row.number(0)));
  });
  for (const Key hash : hashes) {
    put(*other.find(hash));
  }
  other.database_.query(
      "SELECT substr(name, 9), content FROM documents WHERE name GLOB 'picture [0-9]*'", {},
      [&](const Database::Row& row) { put_picture(row.bytes(0), row.bytes(1)); });
  const std::set<Key> own = states_with_screenshots();
  for (const Key state : other.states_with_screenshots()) {
    if (!own.contains(state)) {
      put_screenshot(state, other.screenshot(state).value());
    }
  }
}

std::int64_t StateStore::id_of(const Placed& placed) {
  if (!ids_) {
    auto& ids = ids_.emplace();
    database_.query("SELECT hash, id FROM widgets", {}, [&](const Database::Row& row) {
      ids[static_cast<Key>(row.number(0))] = row.number(1);
    });
  }
  std::int64_t& id = (*ids_)[placed.hash()];
  if (id == 0) {
    id = database_.execute("INSERT INTO widgets (hash, record) VALUES (?, ?)",
                           {stored(placed.hash()), compress(encode(placed))});
    for (const auto& [name, packed] : placed.widget->pictures) {
      put_picture(name, *packed);
    }
  }
  return id;
}

const Placed& StateStore::widget(std::int64_t id) {
  if (!widgets_.contains(id)) {
    database_.query("SELECT record FROM widgets WHERE id = ?", {id}, [&](const Database::Row& row) {
      widgets_[id] = decode<Placed>(decompress(row.bytes(0)));
    });
  }
  return widgets_.at(id);
}

StateStore::Ids StateStore::against_base(const Ids& ids) {
  if (!base_) {
    database_.read_document("first state",
                            [&](const std::string& bytes) { base_ = decode_ids(bytes); });
  }
  Ids difference;
  std::ranges::set_symmetric_difference(ids, base_.value_or(Ids{}), std::back_inserter(difference));
  return difference;
}

} // namespace guidart
