#pragma once

#include "guidart/model/key.h"

#include <array>
#include <map>
#include <set>
#include <vector>

namespace guidart {

/// The twelve classes in the order of the long paper's section 6.2.3. Study files store the
/// numbers.
enum class FaultClass {
  relational,
  inverted,
  arithmetic,
  logical,
  boolean,
  method,
  attribute,
  bit,
  variable,
  integer,
  exchanged,
  string,
  patch
};

inline constexpr std::array fault_class_names{"relational operator",
                                              "inverted condition",
                                              "arithmetic operator",
                                              "logical operator",
                                              "Boolean value",
                                              "similar method",
                                              "attribute",
                                              "bit operator",
                                              "variable",
                                              "integer value",
                                              "exchanged arguments",
                                              "string value",
                                              "patch"};

constexpr const char* name_of(FaultClass kind) {
  return fault_class_names.at(static_cast<std::size_t>(kind));
}

/// A place in the source where a fault of one class can be seeded.
struct Opportunity {
  FaultClass kind = FaultClass::relational;
  /// From the working directory.
  std::string file;
  /// The bytes to replace, and each thing that may stand there instead.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<std::string> replacements;
  /// The lines of its statement, and the first of its function.
  int first_line = 0;
  int last_line = 0;
  int function_line = 0;
};

/// One change to the source.
struct Fault {
  FaultClass kind = FaultClass::patch;
  /// "src/editor.cpp:120", or a patch's name.
  std::string place;
  std::string diff;
  /// The new text of each file that it changes, by its path from the working directory.
  std::map<std::string, std::string> files;
  std::set<Key> reaching_tests;

  [[nodiscard]] Key id() const { return key_of(diff); }
};

inline std::string fault_label(Key id) { return to_hex(id, 8); }

} // namespace guidart
