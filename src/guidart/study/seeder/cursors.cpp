#include "cursors.h"

namespace guidart::seeder {

Span span_of(CXCursor cursor) {
  const CXSourceRange range = clang_getCursorExtent(cursor);
  Span span;
  CXFile last_file = nullptr;
  clang_getFileLocation(clang_getRangeStart(range), &span.file, &span.first_line, nullptr,
                        &span.begin);
  clang_getFileLocation(clang_getRangeEnd(range), &last_file, &span.last_line, nullptr, &span.end);
  return last_file == span.file && span.begin <= span.end ? span : Span{};
}

Span name_span_of(CXCursor cursor) {
  Span span;
  clang_getFileLocation(clang_getCursorLocation(cursor), &span.file, &span.first_line, nullptr,
                        &span.begin);
  span.end = span.begin + static_cast<unsigned>(name_of(cursor).size());
  span.last_line = span.first_line;
  return span;
}

std::string taken(CXString string) {
  const char* characters = clang_getCString(string);
  std::string text = characters != nullptr ? characters : "";
  clang_disposeString(string);
  return text;
}

std::string name_of(CXCursor cursor) { return taken(clang_getCursorSpelling(cursor)); }

std::string type_name_of(CXCursor cursor) {
  CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
  type = type.kind == CXType_LValueReference ? clang_getPointeeType(type) : type;
  const std::string name = taken(clang_getTypeSpelling(type));
  constexpr std::string_view constant = "const ";
  return clang_isConstQualifiedType(type) != 0 && name.starts_with(constant)
             ? name.substr(constant.size())
             : name;
}

bool is_number(CXCursor expression) {
  const CXTypeKind kind = clang_getCanonicalType(clang_getCursorType(expression)).kind;
  return kind > CXType_Bool && kind <= CXType_LongDouble;
}

std::vector<CXCursor> children_of(CXCursor cursor) {
  std::vector<CXCursor> children;
  clang_visitChildren(
      cursor,
      [](CXCursor child, CXCursor, CXClientData list) {
        static_cast<std::vector<CXCursor>*>(list)->push_back(child);
        return CXChildVisit_Continue;
      },
      &children);
  return children;
}

} // namespace guidart::seeder
