#include "guidart/store/encoding.h"

#include "guidart/store/records.h"

#include <nlohmann/json.hpp>

namespace guidart {

using nlohmann::json;

// A member that a file lacks keeps its default, so members can be added within one format.
#define GUIDART_STORED NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

// NOLINTBEGIN(misc-use-internal-linkage): the library finds these by their arguments' namespace.
void to_json(json& stored, const Placed& placed) {
  const Widget& widget = *placed.widget;
  stored = {placed.key,  placed.parent, placed.window,  placed.previous,  widget.role,
            widget.type, widget.id,     widget.caption, widget.properties};
}

void from_json(const json& stored, Placed& placed) {
  placed = {stored.at(0), stored.at(1), stored.at(2), stored.at(3),
            share({stored.at(4), stored.at(5), stored.at(6), stored.at(7),
                   stored.at(8).get<Properties>()})};
}

GUIDART_STORED(Reaction, ending, detail, signal, output, backtrace)
GUIDART_STORED(Event, id, widget, window, action, input, name, menus, via, needs_enabling, kind,
               ending, windows_after, may_open, disables, use, setup)
GUIDART_STORED(Unexplored, id, what, reason, postponed, via)
GUIDART_STORED(KnownProblem, events, reaction)

void to_json(json& stored, const GuiModel& model) {
  stored = {{"events", model.events()},
            {"widgets", model.catalog.widgets()},
            {"start_windows", model.start_windows},
            {"unexplored", model.unexplored},
            {"problems", model.problems},
            {"sequences", model.sequences},
            {"forms", model.forms}};
}

void from_json(const json& stored, GuiModel& model) {
  for (const json& event : stored.at("events")) {
    model.add(event.get<Event>());
  }
  model.catalog = State(stored.at("widgets").get<std::vector<Placed>>(), 0);
  stored.at("start_windows").get_to(model.start_windows);
  stored.at("unexplored").get_to(model.unexplored);
  stored.at("problems").get_to(model.problems);
  stored.value("sequences", json::array()).get_to(model.sequences);
  stored.value("forms", json::array()).get_to(model.forms);
}

GUIDART_STORED(BuildFacts, command, program, directory, machine, files, properties, offscreen,
               branches_on_display, web, held_back)
GUIDART_STORED(SuiteSize, sequences, windows, seed)
GUIDART_STORED(Span, begin, end)
GUIDART_STORED(Mask::Hole, span, other)
GUIDART_STORED(Owner, key, spot)
GUIDART_STORED(Mask, owner, property, after, sample, holes, path, context)
GUIDART_STORED(Difference, key, widget, property, expected, actual)
GUIDART_STORED(Finding, id, kind, test, events, tests, differences, reaction)
GUIDART_STORED(Shard, number, count, work)
GUIDART_STORED(Night, commit, title, commits, failures, next_in_turn)
GUIDART_STORED(BaselineInfo, lineage, fingerprint, build, size, masks, accepted, unrecorded,
               seconds_per_launch, unbranched, shard, discoveries)
GUIDART_STORED(Layout, aliases, moved, notes, extended)
GUIDART_STORED(RunInfo, lineage, fingerprint, finished, started, seconds, build, level, left_out,
               flaky, varying, ambiguous, layout, branched, launched, start_on_display, shard,
               night)
GUIDART_STORED(RunSummary, started, seconds, build, verdicts, findings, night, events_covered,
               lines_covered)
// NOLINTEND(misc-use-internal-linkage)

template <typename Value> std::string encode(const Value& value) {
  return json(value).dump(-1, ' ', false, json::error_handler_t::replace);
}

template <typename Value> Value decode(const std::string& text) {
  return json::parse(text).get<Value>();
}

#define GUIDART_ENCODED(Value)                                                                     \
  template std::string encode(const Value&);                                                       \
  template Value decode<Value>(const std::string&);

GUIDART_ENCODED(Placed)
GUIDART_ENCODED(Mask)
GUIDART_ENCODED(Reaction)
GUIDART_ENCODED(GuiModel)
GUIDART_ENCODED(BaselineInfo)
GUIDART_ENCODED(RunInfo)
GUIDART_ENCODED(RunSummary)

namespace {

/// Least significant byte first.
void put_number(std::string& bytes, std::uint64_t number, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    bytes.push_back(static_cast<char>(number >> (8 * i)));
  }
}

std::uint64_t take_number(std::string_view& bytes, std::size_t size) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < size; ++i) {
    number |= std::uint64_t{static_cast<unsigned char>(bytes.at(i))} << (8 * i);
  }
  bytes.remove_prefix(size);
  return number;
}

} // namespace

std::string encode_keys(const std::vector<Key>& keys) {
  std::string bytes;
  for (const Key key : keys) {
    put_number(bytes, key, 8);
  }
  return bytes;
}

std::vector<Key> decode_keys(std::string_view bytes) {
  std::vector<Key> keys;
  while (!bytes.empty()) {
    keys.push_back(take_number(bytes, 8));
  }
  return keys;
}

std::string encode_trace(const Trace& trace) {
  std::string bytes;
  for (const Step& step : trace) {
    put_number(bytes, step.event, 8);
    put_number(bytes, static_cast<std::uint64_t>(step.ending), 1);
    put_number(bytes, step.state, 8);
  }
  return bytes;
}

Trace decode_trace(std::string_view bytes) {
  Trace trace;
  while (!bytes.empty()) {
    trace.push_back(
        {take_number(bytes, 8), static_cast<Ending>(take_number(bytes, 1)), take_number(bytes, 8)});
  }
  return trace;
}

std::string encode_ids(const std::vector<std::int64_t>& ids) {
  std::string bytes;
  for (std::int64_t last = 0; const std::int64_t id : ids) {
    put_number(bytes, static_cast<std::uint64_t>(id - std::exchange(last, id)), 4);
  }
  return bytes;
}

std::vector<std::int64_t> decode_ids(std::string_view bytes) {
  std::vector<std::int64_t> ids;
  while (!bytes.empty()) {
    ids.push_back((ids.empty() ? 0 : ids.back()) +
                  static_cast<std::int64_t>(take_number(bytes, 4)));
  }
  return ids;
}

} // namespace guidart
