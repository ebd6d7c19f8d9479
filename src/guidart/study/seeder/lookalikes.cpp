#include "lookalikes.h"

#include <algorithm>
#include <set>

namespace guidart::seeder {
namespace {

constexpr std::size_t most_lookalikes = 3;
// In letters at the two ends of a function's name.
constexpr std::ptrdiff_t least_likeness = 3;

std::ptrdiff_t likeness(const std::string& one, const std::string& other) {
  return (std::ranges::mismatch(one, other).in1 - one.begin()) +
         (std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first -
          one.rbegin());
}

bool can_stand_for(CXCursor other, CXCursor declaration, const Span& use) {
  if (other.kind != declaration.kind || name_of(other).starts_with("operator") ||
      clang_getCursorAvailability(other) != CXAvailability_Available ||
      clang_getCXXAccessSpecifier(other) > clang_getCXXAccessSpecifier(declaration)) {
    return false;
  }
  if (other.kind == CXCursor_EnumConstantDecl) {
    return clang_getEnumConstantDeclValue(other) != clang_getEnumConstantDeclValue(declaration);
  }
  if (other.kind == CXCursor_FunctionDecl) {
    const Span place = span_of(clang_getCanonicalCursor(other));
    return place.file == span_of(clang_getCanonicalCursor(declaration)).file &&
           (place.file != use.file || place.end < use.begin);
  }
  return clang_CXXMethod_isStatic(other) == clang_CXXMethod_isStatic(declaration);
}

} // namespace

std::vector<std::string> Lookalikes::of(CXCursor declaration, const Span& use) {
  const std::string name = name_of(declaration);
  const bool is_function =
      declaration.kind == CXCursor_FunctionDecl || declaration.kind == CXCursor_CXXMethod;
  std::set<std::pair<std::ptrdiff_t, std::string>, std::greater<>> ranked;
  const auto& members = members_of(clang_getCursorSemanticParent(declaration));
  for (auto [member, end] = members.equal_range(type_name_of(declaration)); member != end;
       ++member) {
    if (const std::string other = name_of(member->second);
        other != name && !other.empty() &&
        (!is_function || likeness(name, other) >= least_likeness) &&
        can_stand_for(member->second, declaration, use)) {
      ranked.emplace(likeness(name, other), other);
    }
  }
  std::vector<std::string> names;
  for (auto entry = ranked.begin(); entry != ranked.end() && names.size() < most_lookalikes;
       ++entry) {
    names.push_back(entry->second);
  }
  return names;
}

const std::multimap<std::string, CXCursor>& Lookalikes::members_of(CXCursor scope) {
  const auto [entry, is_new] = members_.try_emplace(clang_hashCursor(scope));
  for (const CXCursor member : is_new ? children_of(scope) : std::vector<CXCursor>{}) {
    entry->second.emplace(type_name_of(member), member);
  }
  return entry->second;
}

} // namespace guidart::seeder
