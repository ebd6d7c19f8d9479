#include "operators.h"

#include <algorithm>

namespace guidart::seeder {
namespace {

struct Family {
  FaultClass kind;
  bool needs_numbers;
  std::vector<std::string> spellings;
};

/// The first that fits an operator counts.
const std::vector<Family>& families() {
  static const std::vector<Family> all{
      {FaultClass::relational, true, {"<", ">", "<=", ">=", "==", "!="}},
      {FaultClass::relational, false, {"==", "!="}},
      {FaultClass::relational, false, {"<", ">="}},
      {FaultClass::relational, false, {">", "<="}},
      {FaultClass::arithmetic, true, {"+", "-", "*", "/"}},
      {FaultClass::arithmetic, true, {"=", "+=", "-=", "*=", "/="}},
      {FaultClass::arithmetic, false, {"++", "--"}},
      {FaultClass::logical, false, {"&&", "||"}},
      {FaultClass::bit, false, {"&", "|", "^"}},
      {FaultClass::bit, false, {"&=", "|=", "^="}}};
  return all;
}

} // namespace

std::optional<OtherOperators> others_for(std::string_view spelling, bool has_numbers) {
  for (const Family& family : families()) {
    if ((has_numbers || !family.needs_numbers) &&
        std::ranges::count(family.spellings, spelling) > 0) {
      OtherOperators others{family.kind, family.spellings};
      std::erase(others.spellings, spelling);
      return others;
    }
  }
  return std::nullopt;
}

} // namespace guidart::seeder
