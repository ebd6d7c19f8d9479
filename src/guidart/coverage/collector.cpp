#include "guidart/coverage/collector.h"

#include <ranges>

namespace guidart {

CoverageCollector::CoverageCollector(Places places)
    : places_(std::move(places)), sources_(coverage_, places_.directory), gcov_(sources_),
      v8_(sources_, places_.served) {}

void CoverageCollector::add(Key test, const Counters& counters,
                            const std::map<std::string, std::string>& build) {
  const std::scoped_lock lock(mutex_);
  Reach reach;
  for (const auto& [name, bytes] : counters) {
    if (name == "v8") {
      v8_.add(counters, reach);
    } else if (name.starts_with('/')) {
      gcov_.add(name, *bytes, reach);
    } else if (name.ends_with(".exec") && !bytes->empty()) {
      if (!jacoco_) {
        const auto files = std::views::keys(build);
        jacoco_.emplace(sources_, places_.runtime, std::vector(files.begin(), files.end()));
      }
      jacoco_->add(*bytes, reach);
    }
  }
  coverage_.add_test(test, reach);
}

CodeCoverage CoverageCollector::finish(const fs::path& sums) {
  v8_.add_all(coverage_.reached);
  if (jacoco_) {
    jacoco_->add_all(coverage_.reached);
  }
  fs::remove_all(sums);
  gcov_.write_sums(sums);
  return std::move(coverage_);
}

} // namespace guidart
