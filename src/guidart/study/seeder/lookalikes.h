#pragma once

#include "cursors.h"

#include <map>

namespace guidart::seeder {

/// Finds the names that a programmer could write by mistake for another, within one unit.
class Lookalikes {
public:
  /// For a function, a field or an enumerator that is used at `use`: a few of the same kind, type
  /// and scope, the most similar first.
  std::vector<std::string> of(CXCursor declaration, const Span& use);

private:
  const std::multimap<std::string, CXCursor>& members_of(CXCursor scope);

  /// By the scope's hash, and then by their types.
  std::map<unsigned, std::multimap<std::string, CXCursor>> members_;
};

} // namespace guidart::seeder
