#pragma once

#include "guidart/model/test_case.h"

/// The stored form of each value. It is part of the file format: what a released guidart wrote must
/// stay readable. Decoding throws on bytes that no encoding made.
namespace guidart {

/// JSON, for Placed, Reaction, GuiModel and the types of records.h.
template <typename Value> std::string encode(const Value& value);
template <typename Value> Value decode(const std::string& text);

std::string encode_keys(const std::vector<Key>& keys);
std::vector<Key> decode_keys(std::string_view bytes);

std::string encode_trace(const Trace& trace);
Trace decode_trace(std::string_view bytes);

/// Rising numbers, as the gaps between them, which compress well.
std::string encode_ids(const std::vector<std::int64_t>& ids);
std::vector<std::int64_t> decode_ids(std::string_view bytes);

} // namespace guidart
