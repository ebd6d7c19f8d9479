#include "guidart/report/board/finding_pictures.h"

#include "guidart/report/pictures.h"

#include <fmt/core.h>

namespace guidart {
namespace {

constexpr const char* picture_folder = "pictures";
constexpr int swatch_size = 48;

} // namespace

std::vector<std::pair<std::string, std::string>> write_pictures(const Difference& difference,
                                                                const RunResult& result,
                                                                const fs::path& folder,
                                                                const std::string& stem) {
  const auto kept = [&](const std::string& name) {
    const auto packed = result.pictures.find(name);
    return packed != result.pictures.end() && !packed->second.empty() ? unpack(packed->second)
                                                                      : Picture{};
  };
  Picture expected = kept(difference.expected);
  Picture actual = kept(difference.actual);
  const Picture swatch{swatch_size, swatch_size,
                       std::string(std::size_t{4} * swatch_size * swatch_size, '\0')};
  if (is_plain_picture(difference.expected)) {
    expected = plain_picture(difference.expected, actual.width > 0 ? actual : swatch);
  }
  if (is_plain_picture(difference.actual)) {
    actual = plain_picture(difference.actual, expected.width > 0 ? expected : swatch);
  }
  const Picture marked =
      expected.width == actual.width ? difference_of(expected, actual) : Picture{};

  std::vector<std::pair<std::string, std::string>> written;
  for (const auto& [kind, picture] : {std::pair<const char*, const Picture*>("expected", &expected),
                                      {"actual", &actual},
                                      {"difference", &marked}}) {
    if (picture->width > 0) {
      written.emplace_back(kind, fmt::format("{}/{}-{}.png", picture_folder, stem, kind));
      write_file(folder / written.back().second, to_png(*picture));
    }
  }
  return written;
}

} // namespace guidart
