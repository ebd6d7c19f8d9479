// A small Qt application for end-to-end tests. Each argument turns on one of its traits.

#include <QApplication>
#include <QDateTime>
#include <QFileInfo>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QTableView>
#include <QTemporaryFile>
#include <QTimer>
#include <QUuid>
#include <QVBoxLayout>
#include <csignal>
#include <thread>

namespace {

bool has(const char* trait) { return QCoreApplication::arguments().contains(trait); }

class MillionRows : public QAbstractListModel {
public:
  using QAbstractListModel::QAbstractListModel;
  [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return 1'000'000; }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    return role == Qt::DisplayRole ? QVariant(index.row()) : QVariant();
  }
};

class Panel : public QMainWindow {
public:
  Panel() {
    setWindowTitle(has("version-2") ? "Panel 1.2.4 (9f3c2ab)" : "Panel 1.2.3 (5e0d41c)");
    setCentralWidget(new QWidget);
    centralWidget()->setLayout(layout_);
    layout_->addWidget(status_);
    add_button(has("renamed") ? "Increase" : "Add", [this] { show_total(total_ + 1); });
    add_button("Double", [this] { show_total(total_ * (has("bug") ? 3 : 2)); });
    QMenu* file = menuBar()->addMenu("File");
    QMenu* tools = menuBar()->addMenu("Tools");
    (has("moved") ? tools : file)->addAction("Reset", [this] { show_total(0); });
    file->addAction("Quit", this, &QWidget::close);
    tools->addAction("Hello", [this] { status_->setText("Hello"); });
    if (has("new-dialog")) {
      tools->addAction("Tips", [this] { QMessageBox::information(this, "Tips", "Press Add."); });
    }
    if (has("noisy")) {
      add_noise();
    }
    add_excesses();
  }

private:
  template <typename Action> void add_button(const char* label, Action action) {
    auto* button = new QPushButton(label);
    connect(button, &QPushButton::clicked, action);
    layout_->addWidget(button);
  }

  void show_total(int total) {
    total_ = total;
    status_->setText(QString("Total: %1").arg(total));
  }

  void add_noise() {
    auto* clock = new QLabel(QTime::currentTime().toString());
    auto* ticker = new QTimer(this);
    connect(ticker, &QTimer::timeout,
            [clock] { clock->setText(QTime::currentTime().toString("HH:mm:ss.zzz")); });
    ticker->start(40);
    layout_->addWidget(clock);
    layout_->addWidget(new QLabel(QString("Session %1 in process %2 of %3")
                                      .arg(QUuid::createUuid().toString(QUuid::WithoutBraces))
                                      .arg(QCoreApplication::applicationPid())
                                      .arg(QCoreApplication::applicationFilePath())));
    add_button("Save", [this] {
      QTemporaryFile file;
      file.open();
      const QString written = QFileInfo(file).lastModified().toString("yyyy-MM-dd HH:mm");
      status_->setText(QString("Saved %1 files to %2 at %3")
                           .arg(has("miscount") ? 4 : 3)
                           .arg(file.fileName(), written));
      QTimer::singleShot(300, this, [this] { setWindowTitle(has("late-bug") ? "Lost" : "Saved"); });
    });
  }

  void add_excesses() {
    if (has("overflow")) {
      add_button("Overflow", [this] {
        const std::vector<int> numbers(4);
        show_total(
            numbers.data()[has("bug") ? 4 : 0]); // NOLINT(readability-simplify-subscript-expr)
      });
    }
    if (has("stall")) {
      add_button("Stall",
                 [] { std::this_thread::sleep_for(std::chrono::hours(has("bug") ? 1 : 0)); });
    }
    if (has("flood")) {
      add_button("Flood", [] {
        while (std::puts("Nobody will ever read all of this.") >= 0) {
        }
      });
    }
    if (has("windows")) {
      add_button("Windows", [this] {
        auto* timer = new QTimer(this);
        connect(timer, &QTimer::timeout, [] { (new QPushButton("Again"))->show(); });
        timer->start(20);
      });
    }
    if (has("rows")) {
      auto* view = new QTableView;
      view->setModel(new MillionRows(view));
      layout_->addWidget(view);
    }
  }

  QVBoxLayout* layout_ = new QVBoxLayout;
  QLabel* status_ = new QLabel("Total: 0");
  int total_ = 0;
};

} // namespace

int main(int count, char** arguments) {
  const QApplication application(count, arguments);
  if (has("crash-at-start")) {
    std::raise(SIGSEGV);
  }
  Panel panel;
  if (!has("no-window")) {
    panel.show();
  }
  return QApplication::exec();
}
