#include "guidart/driver/cdp/script_counter.h"

#include "guidart/driver/cdp/address.h"

#include <re2/re2.h>

namespace guidart {
namespace {

std::string text_at(Context& context, const std::string& url) {
  const nlohmann::json text = context.read(context.main(), "textAt", {url});
  return text.is_string() ? text.get<std::string>() : "";
}

Counters texts_of(Context& context, const std::string& url, const std::string& name) {
  static const RE2 mention(R"([#@] sourceMappingURL=([^\s'"*]+)\s*(?:\*/\s*)?$)");
  const std::string source = text_at(context, url);
  const std::size_t last = source.rfind("sourceMappingURL=");
  std::string place;
  RE2::PartialMatch(source.substr(last != std::string::npos && last > 1 ? last - 2 : source.size()),
                    mention, &place);
  const Address address(url);
  const std::string folder = address.path().substr(0, address.path().rfind('/') + 1);
  const std::string map =
      place.empty() ? ""
      : place.starts_with("data:") || place.starts_with("http")
          ? text_at(context, place)
          : text_at(context, address.origin() + (place.starts_with('/') ? "" : folder) + place);
  const auto kept = [](std::string text) {
    return std::make_shared<const std::string>(std::move(text));
  };
  return {{"source " + name, kept(source)},
          {"shown " + name, kept(context.shared.scrub(source))},
          {"map " + name, kept(context.shared.scrub(map))}};
}

} // namespace

void ScriptCounter::begin(Context& context) {
  context.call(context.main(), "Profiler.enable");
  context.call(context.main(), "Profiler.startPreciseCoverage",
               {{"callCount", true}, {"detailed", true}});
  // Taking them sets the counts of the test before to zero.
  context.call(context.main(), "Profiler.takePreciseCoverage");
}

Counters ScriptCounter::take(Context& context) {
  const auto taken = context.main().is_stopped()
                         ? std::nullopt
                         : context.call(context.main(), "Profiler.takePreciseCoverage");
  const std::string origin = Address(context.shared.app.url()).origin();
  nlohmann::json scripts = nlohmann::json::array();
  Counters counters;
  for (nlohmann::json script : taken ? taken->at("result") : scripts) {
    if (const std::string url = script.at("url"); url.starts_with(origin + "/")) {
      const std::string name = Address(url).path();
      if (!texts_.contains(name)) {
        texts_[name] = texts_of(context, url, name);
      }
      counters.insert(texts_[name].begin(), texts_[name].end());
      script["url"] = name;
      scripts.push_back(std::move(script));
    }
  }
  counters.emplace("v8", std::make_shared<std::string>(scripts.dump()));
  return counters;
}

} // namespace guidart
