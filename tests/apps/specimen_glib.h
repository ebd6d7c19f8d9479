#pragma once

// What the specimens for GTK 3 and GTK 4 share. Include the toolkit's helpers first.

#include <csignal>
#include <string>
#include <thread>

inline GtkWidget* status = nullptr;

inline Action say(const std::string& text) {
  return [text] { gtk_label_set_text(GTK_LABEL(status), text.c_str()); };
}

inline void after(guint milliseconds, const Action& action) {
  g_timeout_add(
      milliseconds,
      [](gpointer called) -> gboolean {
        (*static_cast<Action*>(called))();
        return G_SOURCE_REMOVE;
      },
      new Action(action));
}

__attribute__((noinline)) inline void crash_in_handler() {
  std::fputs("about to crash\n", stderr);
  std::raise(SIGSEGV);
  say("")();
}

template <typename Menu> void fill_time_menu(Menu* menu) {
  using namespace std::chrono_literals;
  item(menu, "Soon", [] { after(300, say("soon")); });
  item(menu, "Much later", [] { after(60'000, say("much later")); });
  item(menu, "Worker", [] {
    std::thread([] {
      std::this_thread::sleep_for(300ms);
      after(0, say("worked"));
    }).detach();
  });
  item(menu, "Date", [] { say(g_date_time_format(g_date_time_new_now_local(), "%F %T"))(); });
  item(menu, "Spin", [] {
    g_idle_add([](gpointer) -> gboolean { return G_SOURCE_CONTINUE; }, nullptr);
    say("spinning")();
  });
  item(menu, "Crash", crash_in_handler);
  item(menu, "Fail", [] { std::exit(3); });
  item(menu, "Hang", [] { std::this_thread::sleep_for(1h); });
}
