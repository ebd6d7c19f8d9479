#include "guidart/rip/inputs.h"

#include "guidart/model/text.h"

#include <algorithm>
#include <array>
#include <fnmatch.h>
#include <re2/re2.h>

namespace guidart {
namespace {

constexpr std::size_t most_files_to_open = 3;
// Longer than a file's name may be, and than most fixed buffers.
constexpr std::size_t long_text_size = 300;
// The types in agents/desktop/samples, the most widely read first.
constexpr std::array sample_types{".txt", ".png", ".html", ".csv", ".json",
                                  ".xml", ".svg", ".md",   ".jpg"};
// In Windows-1252, with its line ends.
constexpr const char* windows_sample = "windows.txt";

const std::string& content_of(const Widget& field) {
  return field.get(field.role == "combo box" || field.role == "spin box" ? "value" : "text");
}

std::vector<std::string> patterns_in(const std::string& patterns) {
  std::vector<std::string> list = split(replaced(patterns, ";", " "), ' ');
  std::erase_if(list, [](const std::string& pattern) { return !pattern.starts_with('*'); });
  return list;
}

bool matches(const std::string& file, const std::vector<std::string>& patterns) {
  return patterns.empty() || std::ranges::any_of(patterns, [&](const std::string& pattern) {
           return fnmatch(pattern.c_str(), file.c_str(), FNM_CASEFOLD) == 0;
         });
}

/// Those with a sample, or else the first pattern's own.
std::vector<std::string> types_for(const std::vector<std::string>& patterns) {
  std::vector<std::string> types;
  std::ranges::copy_if(sample_types, std::back_inserter(types),
                       [&](const char* type) { return matches(type, patterns); });
  std::string own;
  if (types.empty()) {
    types.push_back(RE2::FullMatch(patterns.front(), R"(\*((?:\.\w+)+))", &own) ? own : ".txt");
  }
  return types;
}

} // namespace

bool is_number(const std::string& text) {
  return !text.empty() && text.find_first_not_of("0123456789.,-") == std::string::npos;
}

std::string ordinary_text(const std::string& shown) { return is_number(shown) ? "42" : "Test 42"; }

std::string text_for(const Widget& field, const std::string& path, const EventSettings& settings) {
  const std::string* chosen = nullptr;
  std::size_t longest = 0;
  for (const auto& [pattern, text] : settings.texts) {
    if ((mentions(path, pattern) || field.id == pattern) && pattern.size() >= longest) {
      chosen = &text;
      longest = pattern.size();
    }
  }
  // A browser keeps a form from being sent until each field has its format.
  static const std::map<std::string, std::string> by_format{{"email", "test@example.com"},
                                                            {"url", "https://example.com/"},
                                                            {"tel", "2025550142"},
                                                            {"password", "Test 42 pass!"},
                                                            {"date", "2024-06-12"},
                                                            {"time", "14:30"},
                                                            {"month", "2024-06"},
                                                            {"week", "2024-W24"},
                                                            {"datetime-local", "2024-06-12T14:30"},
                                                            {"color", "#2a7f42"},
                                                            {"number", "42"}};
  const auto formatted = by_format.find(field.get("format"));
  return chosen != nullptr              ? *chosen
         : formatted != by_format.end() ? formatted->second
                                        : ordinary_text(content_of(field));
}

std::vector<std::string> telling_texts(const Widget& field) {
  if (field.role == "spin box") {
    std::string least;
    std::string most;
    return RE2::FullMatch(field.get("range"), R"((-?\d\S*) to (-?\d\S*))", &least, &most)
               ? std::vector{least, most}
               : std::vector<std::string>{};
  }
  std::string long_text;
  while (long_text.size() < long_text_size) {
    long_text += "Long text ";
  }
  std::vector<std::string> texts{long_text, "Größe Жук 日本語 مرحبا"};
  if (!content_of(field).empty()) {
    texts.emplace_back();
  }
  if (field.role == "text area") {
    texts.emplace_back("Two\nlines & <b>");
  } else if (is_number(content_of(field))) {
    texts.insert(texts.end(), {"abc", "-1", "0", "99999999999"});
  } else {
    texts.insert(texts.end(), {"-1", "<b>'%s' & \\"});
  }
  return texts;
}

std::vector<std::string> files_to_open(const std::string& patterns,
                                       const std::vector<std::string>& fixtures) {
  const std::vector<std::string> list = patterns_in(patterns);
  std::vector<std::string> files;
  std::ranges::copy_if(fixtures, std::back_inserter(files),
                       [&](const std::string& file) { return matches(file, list); });
  if (files.empty()) {
    std::ranges::transform(types_for(list), std::back_inserter(files),
                           [](const std::string& type) { return "sample" + type; });
  }
  files.resize(std::min(files.size(), most_files_to_open));
  if (fixtures.empty() && matches(windows_sample, list)) {
    files.emplace_back(windows_sample);
  }
  return files;
}

std::string file_to_save(const std::string& patterns) {
  std::vector<std::string> list = patterns_in(patterns);
  list.resize(std::min<std::size_t>(list.size(), 1));
  return "saved" + types_for(list).front();
}

} // namespace guidart
