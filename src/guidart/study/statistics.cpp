#include "guidart/study/statistics.h"

#include <algorithm>
#include <boost/math/distributions/fisher_f.hpp>
#include <numeric>

namespace guidart {
namespace {

double mean_of(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

} // namespace

Box box_of(std::vector<double> values) {
  std::ranges::sort(values);
  const auto at = [&](double share) {
    const double position = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                     position - static_cast<double>(below));
  };
  return {at(0), at(0.25), at(0.5), at(0.75), at(1)};
}

std::optional<Anova> analyse_variance(const std::vector<std::vector<double>>& groups) {
  std::vector<double> all;
  for (const std::vector<double>& group : groups) {
    all.insert(all.end(), group.begin(), group.end());
  }
  double squares_between = 0;
  double squares_within = 0;
  for (const std::vector<double>& group : groups) {
    const double mean = mean_of(group);
    squares_between += static_cast<double>(group.size()) * std::pow(mean - mean_of(all), 2);
    for (const double value : group) {
      squares_within += std::pow(value - mean, 2);
    }
  }
  if (groups.size() < 2 || squares_within == 0) {
    return std::nullopt;
  }
  Anova anova{groups.size() - 1, all.size() - groups.size()};
  const auto between = static_cast<double>(anova.between);
  const auto within = static_cast<double>(anova.within);
  anova.f = squares_between / between / (squares_within / within);
  anova.p = cdf(complement(boost::math::fisher_f(between, within), anova.f));
  return anova;
}

} // namespace guidart
