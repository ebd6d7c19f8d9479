// A Qt application whose buttons each use something that a fork loses or shares with its parent.
// Each shows how often it has been used, so a test that another has left a mark on shows too much.
// The arguments name the buttons, and "bug" makes the threads compute wrongly.

#include <QApplication>
#include <QClipboard>
#include <QDBusConnection>
#include <QDBusConnectionInterface>
#include <QDir>
#include <QFileSystemWatcher>
#include <QLabel>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QThread>
#include <QThreadPool>
#include <QVBoxLayout>
#include <atomic>
#include <csignal>
#include <future>
#include <sys/mman.h>
#include <sys/socket.h>
#include <thread>
#include <unistd.h>

namespace {

using namespace std::chrono_literals;

QLabel* status = nullptr;

bool is_given(const char* word) { return QCoreApplication::arguments().contains(word); }

void show(qint64 number) {
  QMetaObject::invokeMethod(status, [number] { status->setNum(static_cast<int>(number)); });
}

int computed() { return is_given("bug") ? 41 : 42; }

/// `prepare` runs at the start, before any fork, and returns what a click does.
template <typename Prepare> void offer(const char* name, Prepare prepare) {
  if (is_given(name)) {
    auto* button = new QPushButton(name);
    QObject::connect(button, &QPushButton::clicked, prepare());
    status->parentWidget()->layout()->addWidget(button);
  }
}

qint64 append_to(const QString& path) {
  QFile file(path);
  file.open(QFile::Append);
  file.write("x");
  return file.size();
}

void offer_files() {
  offer("settings", [] {
    QSettings("test", "sharer").setValue("uses", 0);
    return [] {
      QSettings settings("test", "sharer");
      settings.setValue("uses", settings.value("uses").toInt() + 1);
      show(settings.value("uses").toInt());
    };
  });
  offer("new-file", [] { return [] { show(append_to("made-here.txt")); }; });
  offer("old-file", [] { return [] { show(append_to("given.txt")); }; });
  offer("delete", [] {
    QDir().mkpath("/tmp/a/b");
    append_to("/tmp/a/b/c");
    return [] {
      show(QFileInfo("/tmp/a/b/c").size() + (QDir("/tmp/a").removeRecursively() ? 10 : 0));
    };
  });
  offer("offset", [] {
    auto* file = new QFile("/etc/passwd");
    file->open(QFile::ReadOnly | QFile::Unbuffered);
    return [file] { show(file->read(1).at(0)); };
  });
  offer("mapped", [] {
    auto* file = new QFile("/tmp/mapped");
    file->open(QFile::ReadWrite);
    file->resize(1 << 20);
    return [uses = file->map(0, file->size()) + 70'000] { show(++*uses); };
  });
  offer("nameless", [] {
    return [file = std::tmpfile()] {
      std::fseek(file, 0, SEEK_END);
      std::fputc('x', file);
      std::fflush(file);
      show(std::ftell(file));
    };
  });
  offer("watched", [] {
    QDir().mkpath("/tmp/watched");
    QObject::connect(new QFileSystemWatcher({"/tmp/watched"}),
                     &QFileSystemWatcher::directoryChanged, [] { status->setText("noticed"); });
    return [] { append_to("/tmp/watched/file"); };
  });
}

void offer_threads() {
  offer("worker", [] {
    auto* thread = new QThread;
    auto* worker = new QObject;
    worker->moveToThread(thread);
    thread->start();
    return [worker] { QMetaObject::invokeMethod(worker, [] { show(computed()); }); };
  });
  offer("pool", [] {
    QThreadPool::globalInstance()->start([] {});
    return [] { QThreadPool::globalInstance()->start([] { show(computed() + 100); }); };
  });
  offer("poller", [] {
    auto asked = std::make_shared<std::atomic<bool>>();
    std::thread([asked] {
      while (true) {
        std::this_thread::sleep_for(200ms);
        asked->exchange(false) ? show(computed() + 200) : void();
      }
    }).detach();
    return [asked] { *asked = true; };
  });
  offer("join", [] {
    auto go = std::make_shared<std::promise<void>>();
    auto* thread = new std::thread([go] { go->get_future().wait(); });
    return [go, thread] {
      if (thread->joinable()) {
        go->set_value();
        thread->join();
      }
      show(computed() + 300);
    };
  });
}

void offer_others() {
  offer("clipboard", [] {
    return [clipboard = QGuiApplication::clipboard()] {
      clipboard->setText(clipboard->text() + "x");
      show(clipboard->text().size());
    };
  });
  offer("child", [] {
    return [] {
      QProcess::startDetached("sh", {"-c", "mkdir /tmp/once; sleep 3; echo >/tmp/late"});
      show(QFile::exists("/tmp/late") ? 1 : 0);
    };
  });
  offer("memory", [] {
    void* memory = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return [uses = static_cast<char*>(memory)] { show(++*uses); };
  });
  offer("bus", [] {
    return [bus = QDBusConnection::sessionBus().interface()] {
      show(bus->isServiceRegistered("test.sharer") ? 1 : 0);
      bus->registerService("test.sharer");
    };
  });
  offer("socket", [] {
    std::array<int, 2> ends{};
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
    return [ends] {
      std::array<char, 8> queued{};
      send(ends[0], "x", 1, 0);
      show(recv(ends[1], queued.data(), queued.size(), MSG_PEEK));
    };
  });
  offer("pid", [] { return [first = getpid()] { show(getpid() == first ? 1 : 0); }; });
  offer("fork-crash",
        [] { return [first = getpid()] { show(getpid() == first ? 7 : std::raise(SIGSEGV)); }; });
  offer("needs-x", [] {
    return [] { QGuiApplication::platformName() == "xcb" ? show(computed()) : void(); };
  });
}

} // namespace

int main(int count, char** arguments) {
  const QApplication application(count, arguments);
  if (is_given(QGuiApplication::platformName() == "xcb" ? "crash-on-x" : "crash-offscreen")) {
    std::raise(SIGSEGV);
  }
  QWidget window;
  status = new QLabel("ready");
  status->setObjectName("status");
  (new QVBoxLayout(&window))->addWidget(status);
  offer_files();
  offer_threads();
  offer_others();
  window.show();
  return QApplication::exec();
}
