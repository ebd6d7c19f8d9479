#include "guidart/driver/cdp/cdp_driver.h"

#include "guidart/driver/cdp/gestures.h"
#include "guidart/driver/cdp/needs.h"
#include "guidart/driver/cdp/page_reading.h"
#include "guidart/driver/cdp/page_reset.h"
#include "guidart/driver/cdp/preparation.h"
#include "guidart/driver/cdp/prompts.h"
#include "guidart/driver/cdp/routes.h"
#include "guidart/driver/cdp/script_counter.h"
#include "guidart/driver/cdp/settling.h"
#include "guidart/driver/cdp/start_failures.h"
#include "guidart/model/held_back.h"
#include "guidart/os/folder_hashes.h"

#include <algorithm>
#include <fmt/format.h>

namespace guidart {
namespace {

using std::chrono::milliseconds;
using OriginKind = Routes::Origin::Kind;

constexpr milliseconds time_to_let_go{3000};
// A page may keep replacing itself, as one that reloads on a timer does.
constexpr int most_looks = 5;
constexpr std::uintmax_t largest_hashed = 32U << 20U;

Key digest_of(const fs::path& folder) {
  Key digest = 0;
  // The folder may be a whole project, with its media and the reports of earlier runs.
  const auto is_small = [](const fs::path& file) { return fs::file_size(file) < largest_hashed; };
  for (const auto& [file, hash] : hash_folder(folder, is_small)) {
    digest = key_of(digest, fs::path(file).lexically_relative(folder).string(), hash);
  }
  return digest;
}

class CdpDriver : public Driver {
public:
  explicit CdpDriver(std::shared_ptr<WebShared> shared) : shared_(std::move(shared)) {}

  [[nodiscard]] bool reuses() const override { return true; }
  Reaction start(double patience, const std::string& setup) override {
    picture_ = no_picture();
    return load(patience, setup, false, false);
  }
  Reaction restart(double patience, const std::string& setup) override {
    picture_ = no_picture();
    return load(patience, setup, true, false);
  }

  Reaction perform(const Input& input) override {
    return guarded([&] {
      context_->allow(step_deadline());
      announce_later_pages();
      if (const std::string refusal = deliver(input); !refusal.empty()) {
        return Reaction{Ending::refused, refusal};
      }
      settle(input.reaching ? reaching_horizon : app().deadlines.horizon, input.reaching);
      return Reaction{};
    });
  }

  Reaction look(Snapshot& snapshot) override {
    return guarded([&] {
      context_->allow(step_deadline());
      snapshot = {};
      for (Tab& tab : context_->tabs) {
        for (int looks = 1; tab.is_page && !tab.closed && prompting(true) == nullptr &&
                            !reader_.look(*context_, tab) && looks < most_looks;
             ++looks) {
          settle({}, false);
        }
        if (tab.is_page && !tab.closed) {
          routes_.add(tab, snapshot);
        }
      }
      if (const Tab* tab = prompting(false)) {
        list_prompt(*tab, shared_->scrub, snapshot);
      }
      context_->journal.attach_to(snapshot);
      return Reaction{};
    });
  }

  Abilities abilities() override {
    Abilities found;
    guarded([&] {
      context_->allow(step_deadline());
      if (Tab* tab = prompting(false)) {
        add_prompt_abilities(*context_, *tab, found);
        return Reaction{};
      }
      for (Tab& tab : context_->tabs) {
        auto own = tab.is_page && !tab.closed ? PageReader::abilities(*context_, tab)
                                              : std::map<int, std::vector<Ability>>{};
        for (const auto& [handle, origin] : routes_.origins) {
          if (origin.tab == tab.number && origin.kind != OriginKind::route &&
              own.contains(origin.handle)) {
            found[handle] = own[origin.handle];
          }
        }
      }
      return Reaction{};
    });
    return found;
  }

  Picture picture() override {
    guarded([&] {
      context_->allow(step_deadline());
      const auto front = std::find_if(context_->tabs.rbegin(), context_->tabs.rend(),
                                      [](const Tab& tab) { return tab.is_page && !tab.closed; });
      // A page that a dialog has stopped, or that has ended, stays as it was last seen.
      Picture shot =
          front != context_->tabs.rend() ? PageReader::screenshot(*context_, *front) : Picture{};
      if (shot.width > 0) {
        picture_ = std::move(shot);
      }
      return Reaction{};
    });
    return picture_;
  }

  std::map<Handle, Area> areas() override {
    std::map<Handle, Area> found;
    guarded([&] {
      context_->allow(step_deadline());
      // The picture is of the tab in front.
      const bool is_alone = context_->tabs.size() == 1 && prompting(false) == nullptr;
      std::map<int, Area> own;
      for (const nlohmann::json& row :
           is_alone ? context_->read(context_->main(), "areas") : nlohmann::json()) {
        own[row.at(0)] = {row.at(1), row.at(2), row.at(3), row.at(4)};
      }
      for (const auto& [handle, origin] : routes_.origins) {
        if (own.contains(origin.handle)) {
          found[handle] = own[origin.handle];
        }
      }
      return Reaction{};
    });
    return found;
  }

  Counters counters() override {
    Counters found;
    guarded([&] {
      context_->allow(step_deadline());
      found = script_counter_.take(*context_);
      return Reaction{};
    });
    return found;
  }

  BuildFacts describe() override {
    BuildFacts build{.properties = PageReader::properties(), .web = true};
    Snapshot start;
    look(start);
    guarded([&] {
      const nlohmann::json fonts = context_->read(context_->main(), "fontRendering");
      build.machine["toolkit"] = context_->browser.name();
      if (fonts.is_string()) {
        build.machine["font rendering"] = fonts;
      }
      return Reaction{};
    });
    if (!app().folder.empty()) {
      // Two pages in one folder are two builds.
      build.files = {{app().page, hash_of_file(app().page)},
                     {app().folder, to_hex(digest_of(app().folder))}};
    }
    const HeldBack held = context_->journal.held_back();
    build.held_back = held.writes;
    build.held_back.insert(held.origins.begin(), held.origins.end());
    const auto load_again = [&](bool stalls) {
      Snapshot page;
      return load(1, setup_, false, stalls).running() && look(page).running() ? std::optional(page)
                                                                              : std::nullopt;
    };
    if (needs_what_was_held(start, std::set(context_->traffic.held_types()), load_again)) {
      build.lacks = held.settings();
    }
    return build;
  }

private:
  [[nodiscard]] const WebApp& app() const { return shared_->app; }
  [[nodiscard]] milliseconds step_deadline() const {
    return scaled(app().deadlines.step, patience_);
  }

  Reaction guarded(const std::function<Reaction()>& work) {
    const auto drop_browser = [this] {
      context_.reset();
      browsers_.erase(setup_);
    };
    try {
      return work();
    } catch (const PageEnded& ended) {
      return ended.reaction;
    } catch (const SandboxLost& lost) {
      drop_browser();
      throw DriverLost(lost.what());
    } catch (const DriverLost&) {
      drop_browser();
      throw;
    }
  }

  Reaction load(double patience, const std::string& setup, bool may_reuse, bool stalls) {
    if (!app().starts.contains(setup)) {
      throw unknown_setup(setup);
    }
    const WebApp::Start& start = app().starts.at(setup);
    const milliseconds deadline = scaled(app().deadlines.start, std::max(patience, 1.0));
    patience_ = patience;
    routes_ = {};
    const bool is_same = std::exchange(setup_, setup) == setup;
    return guarded([&] {
      const bool is_new = !may_reuse || !is_same || !clear();
      if (is_new) {
        context_.reset();
        follower_.clear();
        context_.emplace(
            browsers_.try_emplace(setup, app(), start.plan, shared_->policy).first->second,
            *shared_);
      }
      if (Reaction serving = context_->browser.reset_servers(deadline); !serving.running()) {
        serving.output = shared_->scrub(serving.output);
        return serving;
      }
      context_->allow(stalls ? step_deadline() : deadline);
      furnish_context(*context_, is_new);
      if (start.plan.counts_code) {
        ScriptCounter::begin(*context_);
      }
      context_->begin_test(patience, stalls);
      announced_pages_ = 0;
      const std::optional<nlohmann::json> loading =
          context_->call(context_->main(), "Page.navigate", {{"url", start.url}});
      settler_.settle(*context_, app().deadlines.horizon,
                      scaled(app().deadlines.step, std::max(patience, 1.0)) / 2, false);
      context_->post(context_->main(), "Page.resetNavigationHistory");
      return judge_start(*context_, loading ? loading->value("errorText", "") : "");
    });
  }

  /// False if the context cannot serve another test.
  bool clear() {
    if (!context_ || context_->is_spoilt()) {
      return false;
    }
    try {
      context_->allow(time_to_let_go);
      forget_follower();
      clear_context(*context_);
      return true;
    } catch (const PageEnded&) {
      return false;
    }
  }

  /// Tells the pages that are loaded from now on how many came before them.
  void announce_later_pages() {
    Tab& tab = context_->main();
    if (!tab.is_stopped() && std::exchange(announced_pages_, tab.documents) != tab.documents) {
      forget_follower();
      const auto added =
          context_->call(tab, "Page.addScriptToEvaluateOnNewDocument",
                         {{"source", fmt::format("globalThis[Symbol.for('guidart')]?.follow({})",
                                                 tab.documents)}});
      follower_ = added ? added->value("identifier", "") : "";
    }
  }

  void forget_follower() {
    if (!follower_.empty()) {
      context_->post(context_->main(), "Page.removeScriptToEvaluateOnNewDocument",
                     {{"identifier", std::exchange(follower_, {})}});
    }
  }

  Tab* prompting(bool must_stop_page) {
    const auto tab = std::ranges::find_if(context_->tabs, [&](const Tab& candidate) {
      return must_stop_page ? candidate.is_stopped() : candidate.prompt.has_value();
    });
    return tab != context_->tabs.end() ? &*tab : nullptr;
  }

  void settle(milliseconds horizon, bool holds_date) {
    settler_.settle(*context_, horizon, step_deadline() / 2, holds_date);
  }

  std::string deliver(const Input& input) {
    if (Tab* tab = prompting(false)) {
      return answer_prompt(*context_, *tab, input, app().starts.at(setup_).plan);
    }
    const Routes::Origin origin = routes_.origins.at(input.handle);
    Tab& tab = *std::ranges::find(context_->tabs, origin.tab, &Tab::number);
    if (input.action != "close" || origin.kind == OriginKind::widget) {
      return perform_gesture(*context_, tab, origin.handle, input,
                             [this] { settle(reaching_horizon, true); });
    }
    // Leaving the first page for the blank one asks what closing its tab would, and keeps the tab.
    if (origin.kind == OriginKind::main_window) {
      context_->call(tab, "Page.navigate", {{"url", Address(app().url()).origin() + blank_path}});
    } else if (origin.kind == OriginKind::route) {
      context_->evaluate(tab, "history.back()");
    } else {
      context_->call(tab, "Page.close");
      while (!tab.closed && !tab.prompt && DevTools::Clock::now() < context_->deadline()) {
        context_->listen_until(context_->deadline());
      }
    }
    return {};
  }

  std::shared_ptr<WebShared> shared_;
  /// By the set-up's name.
  std::map<std::string, Browser> browsers_;
  std::optional<Context> context_;
  std::string setup_;
  double patience_ = 1;
  Settler settler_;
  PageReader reader_;
  ScriptCounter script_counter_;
  Routes routes_;
  Picture picture_ = no_picture();
  std::size_t announced_pages_ = 0;
  std::string follower_;
};

} // namespace

DriverFactory cdp_drivers(WebApp app) {
  return [shared = prepare_web_app(std::move(app))] { return std::make_unique<CdpDriver>(shared); };
}

} // namespace guidart
