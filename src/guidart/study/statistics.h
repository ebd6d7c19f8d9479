#pragma once

#include <optional>
#include <vector>

namespace guidart {

/// The five numbers of a box plot.
struct Box {
  double least = 0;
  double lower_quartile = 0;
  double median = 0;
  double upper_quartile = 0;
  double most = 0;
};

/// Quartiles lie between two values where they must, as in R and in a spreadsheet's QUARTILE.
/// There must be a value.
Box box_of(std::vector<double> values);

struct Anova {
  /// The degrees of freedom between the groups and within them.
  std::size_t between = 0;
  std::size_t within = 0;
  double f = 0;
  double p = 1;
};

/// One-way analysis of variance. Nothing if no group varies within itself.
std::optional<Anova> analyse_variance(const std::vector<std::vector<double>>& groups);

} // namespace guidart
