// Each request to agents/jacoco is a line: "code PATH", "count HEX" with an .exec file, or "all".
// The answer has a line "KIND, FILE, LINE, NAME" with tabs for each new point, and then "reached"
// with the numbers of points.

#include "guidart/coverage/jacoco.h"

#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "guidart/os/process.h"

#include <fmt/format.h>
#include <sstream>

namespace guidart {
namespace {

constexpr const char* libraries =
    ":/usr/share/java/org.jacoco.core.jar:/usr/share/java/asm-all.jar";

} // namespace

JacocoReader::JacocoReader(Sources& sources, const fs::path& runtime,
                           const std::vector<std::string>& code)
    : sources_(sources) {
  auto [ours, theirs] = Channel::pair();
  process_ = spawn({"java", "-XX:TieredStopAtLevel=1", "-cp",
                    (runtime / "jacoco-lines.jar").string() + libraries, "guidart.jacoco.Lines"},
                   own_environment(), {theirs.get(), theirs.get(), STDERR_FILENO});
  theirs = {};
  helper_ = Channel(std::move(ours));
  for (const std::string& file : code) {
    Reach none;
    ask("code " + file, none);
  }
}

JacocoReader::~JacocoReader() {
  helper_ = {};
  wait_for(process_);
}

void JacocoReader::add(const std::string& bytes, Reach& reach) {
  const std::vector<unsigned char> numbers(bytes.begin(), bytes.end());
  ask(fmt::format("count {:02x}", fmt::join(numbers, "")), reach);
}

void JacocoReader::ask(const std::string& request, Reach& reach) {
  helper_.send(request + "\n");
  while (true) {
    const std::optional<std::string> line = helper_.take_line();
    if (!line && !helper_.fill()) {
      throw ToolError(
          ExitStatus::cannot_test, "JaCoCo cannot read the application's classes",
          "Install libjacoco-java, in a version that knows the Java that they are for.");
    }
    const std::vector<std::string> fields =
        line ? split(line->substr(0, line->find('\n')), '\t') : Arguments{};
    if (fields.size() == 4) {
      const auto kind = fields[0] == "line"     ? CodePoint::Kind::line
                        : fields[0] == "branch" ? CodePoint::Kind::branch
                                                : CodePoint::Kind::function;
      const auto file = sources_.ending_in(fields[1]);
      points_.push_back(file ? std::optional(sources_.coverage().point(
                                   {*file, std::stoi(fields[2]), kind, fields[3]}))
                             : std::nullopt);
    } else if (line && line->starts_with("reached")) {
      std::istringstream numbers(line->substr(std::string_view("reached").size()));
      for (std::size_t number = 0; numbers >> number;) {
        if (const std::optional<std::size_t> point = points_.at(number)) {
          reach.add(*point);
        }
      }
      return;
    }
  }
}

} // namespace guidart
