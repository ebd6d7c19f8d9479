#pragma once

#include <clang-c/Index.h>
#include <string>
#include <vector>

/// libclang's cursors, in terms of values.
namespace guidart::seeder {

/// Where something is written. All that a macro's body makes lies where the macro is used.
struct Span {
  CXFile file = nullptr;
  unsigned begin = 0;
  unsigned end = 0;
  unsigned first_line = 0;
  unsigned last_line = 0;
};

Span span_of(CXCursor cursor);
/// Of the name that it declares or refers to, if that is as long as it is spelt.
Span name_span_of(CXCursor cursor);

/// It also frees the string.
std::string taken(CXString string);
std::string name_of(CXCursor cursor);
/// The same for all names of one type, constant or not.
std::string type_name_of(CXCursor cursor);
bool is_number(CXCursor expression);
std::vector<CXCursor> children_of(CXCursor cursor);

} // namespace guidart::seeder
