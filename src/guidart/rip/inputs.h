#pragma once

#include "guidart/model/widget.h"
#include "guidart/rip/event_settings.h"

/// What is typed into fields, and which files are chosen.
namespace guidart {

bool is_number(const std::string& text);

/// A text like `shown`, which a field is likely to take.
std::string ordinary_text(const std::string& shown);
std::string text_for(const Widget& field, const std::string& path, const EventSettings& settings);

/// Texts that lead down error paths.
std::vector<std::string> telling_texts(const Widget& field);

/// Up to three of `fixtures` that match a chooser's `patterns`, or else samples that an agent
/// makes. Without fixtures, a text in an old encoding comes last.
std::vector<std::string> files_to_open(const std::string& patterns,
                                       const std::vector<std::string>& fixtures);
std::string file_to_save(const std::string& patterns);

} // namespace guidart
