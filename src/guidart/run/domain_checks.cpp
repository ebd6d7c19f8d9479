#include "guidart/run/domain_checks.h"

#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "guidart/oracle/identity.h"

#include <nlohmann/json.hpp>

namespace guidart {
namespace {

std::string state_as_json(const Snapshot& snapshot) {
  const Scene scene = Identifier().identify(snapshot);
  nlohmann::json widgets = nlohmann::json::array();
  for (const Scene::Item& item : scene.items()) {
    const Widget& widget = item.widget();
    widgets.push_back({{"path", scene.state().path_of(item.key)},
                       {"window", scene.state().path_of(item.window->key)},
                       {"role", widget.role},
                       {"type", widget.type},
                       {"id", widget.id},
                       {"properties", widget.properties}});
  }
  return nlohmann::json{{"widgets", std::move(widgets)}}.dump(
             -1, ' ', false, nlohmann::json::error_handler_t::replace) +
         "\n";
}

class CheckedDriver : public Driver {
public:
  CheckedDriver(std::unique_ptr<Driver> inner, std::shared_ptr<DomainChecks> checks)
      : inner_(std::move(inner)), checks_(std::move(checks)) {}

  Reaction look(Snapshot& snapshot) override {
    Reaction reaction = inner_->look(snapshot);
    if (reaction.running()) {
      checks_->apply(snapshot);
    }
    return reaction;
  }

  Reaction start(double patience, const std::string& setup) override {
    return inner_->start(patience, setup);
  }
  Reaction perform(const Input& input) override { return inner_->perform(input); }
  std::optional<Snapshot> glance(Extent extent, Handle widget) override {
    return inner_->glance(extent, widget);
  }
  Abilities abilities() override { return inner_->abilities(); }
  Picture picture() override { return inner_->picture(); }
  std::map<Handle, Area> areas() override { return inner_->areas(); }
  Counters counters() override { return inner_->counters(); }
  BuildFacts describe() override { return inner_->describe(); }
  [[nodiscard]] bool reuses() const override { return inner_->reuses(); }
  Reaction restart(double patience, const std::string& setup) override {
    return inner_->restart(patience, setup);
  }
  void set_offscreen(bool offscreen) override { inner_->set_offscreen(offscreen); }
  Reaction start_to_branch(double patience, const std::string& setup) override {
    return inner_->start_to_branch(patience, setup);
  }
  Reaction freeze() override { return inner_->freeze(); }
  Reaction branch(std::size_t depth, double patience) override {
    return inner_->branch(depth, patience);
  }

private:
  std::unique_ptr<Driver> inner_;
  std::shared_ptr<DomainChecks> checks_;
};

} // namespace

void DomainChecks::apply(Snapshot& snapshot) {
  Key key = 0;
  for (const Node& node : snapshot.nodes) {
    key = key_of(key, node.widget->hash, node.parent);
  }
  std::unique_lock lock(mutex_);
  if (!failures_.contains(key)) {
    lock.unlock();
    std::vector<Widget> found = failures_in(snapshot);
    lock.lock();
    failures_.emplace(key, std::move(found));
  }
  for (const Widget& failure : failures_.at(key)) {
    snapshot.attach(failure);
  }
}

std::vector<Widget> DomainChecks::failures_in(const Snapshot& snapshot) const {
  const std::string state = state_as_json(snapshot);
  std::vector<Widget> failures;
  for (const Check& check : checks_) {
    Environment environment = check.command.environment;
    environment.merge(own_environment());
    Arguments arguments{"env", "-C", directory_};
    arguments.insert(arguments.end(), check.command.arguments.begin(),
                     check.command.arguments.end());
    const Finished finished = run_program(arguments, environment, state);
    if (finished.exit_code > 1 || finished.exit_code < 0) {
      throw ToolError(ExitStatus::cannot_test, "the check " + check.name + " gave no verdict",
                      finished.output + "\nA check ends within a minute, with status 0 for a sound "
                                        "state and 1 for a wrong one.");
    }
    if (finished.exit_code == 1) {
      std::vector<std::string> lines = split(finished.output, '\n');
      std::erase(lines, "");
      const std::string complaint =
          check.name + " fails" + (lines.empty() ? "" : ": " + one_line(lines.back(), 300));
      failures.push_back({.role = "check",
                          .id = check.name + ": " + stable_words(complaint),
                          .properties = {{"complaint", complaint}}});
    }
  }
  return failures;
}

std::unique_ptr<Driver> with_checks(std::unique_ptr<Driver> driver,
                                    std::shared_ptr<DomainChecks> checks) {
  return std::make_unique<CheckedDriver>(std::move(driver), std::move(checks));
}

} // namespace guidart
