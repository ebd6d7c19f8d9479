// The contract suite's application, in Qt. specimen_gtk.cpp is its twin.

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDateTime>
#include <QDialog>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollArea>
#include <QSlider>
#include <QSpinBox>
#include <QTabWidget>
#include <QTimer>
#include <csignal>
#include <thread>

namespace {

using namespace std::chrono_literals;

QLabel* status = nullptr;

auto say(const QString& text) {
  return [text] { status->setText(text); };
}

template <typename Action>
QPushButton* button(const char* label, const Action& action, QWidget* parent = nullptr) {
  auto* made = new QPushButton(label, parent);
  QObject::connect(made, &QPushButton::clicked, action);
  return made;
}

__attribute__((noinline)) void crash_in_handler() {
  std::fputs("about to crash\n", stderr);
  std::raise(SIGSEGV);
  status->clear();
}

void add_window_menu(QMainWindow& window) {
  QMenu* menu = window.menuBar()->addMenu("&Window");
  menu->addAction("Modal", [&window] {
    QDialog dialog(&window);
    dialog.setWindowTitle("Question");
    (new QVBoxLayout(&dialog))->addWidget(button("Yes", [&] { dialog.accept(); }));
    status->setText(dialog.exec() == QDialog::Accepted ? "answered" : "not answered");
  });
  auto* finder = new QDialog(&window);
  finder->setWindowTitle("Finder");
  auto* form = new QFormLayout(finder);
  form->addRow("Query", new QLineEdit);
  form->addRow(button("Search", say("searched")));
  menu->addAction("Modeless", finder, &QWidget::show);
  menu->addAction("Open", [&window] { QFileDialog::getOpenFileName(&window, "Choose"); });
  menu->addAction("Quit", &QApplication::quit)->setShortcut(QKeySequence::Quit);
}

void add_edit_menu(QMainWindow& window) {
  QMenu* menu = window.menuBar()->addMenu("&Edit");
  menu->addAction("Never")->setEnabled(false);
  menu->addAction("Wrap")->setCheckable(true);
  menu->addMenu("More")->addAction("Deep", say("deep"));
  QMenu* recent = menu->addMenu("Recent");
  QObject::connect(recent, &QMenu::aboutToShow, [recent] {
    recent->clear();
    recent->addAction("Latest", say("latest"));
  });
}

void add_time_menu(QMainWindow& window) {
  QMenu* menu = window.menuBar()->addMenu("&Time");
  menu->addAction("Soon", [] { QTimer::singleShot(300, say("soon")); });
  menu->addAction("Much later", [] { QTimer::singleShot(60'000, say("much later")); });
  menu->addAction("Worker", [] {
    std::thread([] {
      std::this_thread::sleep_for(300ms);
      QMetaObject::invokeMethod(status, say("worked"), Qt::QueuedConnection);
    }).detach();
  });
  menu->addAction("Date", [] {
    status->setText(QDateTime::currentDateTime().toString("yyyy-MM-dd HH:mm:ss"));
  });
  menu->addAction("Spin", [] {
    (new QTimer(status))->start(0);
    status->setText("spinning");
  });
  menu->addAction("Crash", crash_in_handler);
  menu->addAction("Fail", [] { std::exit(3); });
  menu->addAction("Hang", [] { std::this_thread::sleep_for(1h); });
}

void add_controls(QFormLayout& form) {
  form.addRow(
      button("Press", [presses = 0]() mutable { status->setText(QString::number(++presses)); }));
  form.addRow("Name", new QLineEdit("old"));
  form.addRow("Notes", new QPlainTextEdit);
  form.addRow(new QCheckBox("Agree"));
  form.addRow(new QRadioButton("Small"), new QRadioButton("Large"));
  auto* colour = new QComboBox;
  colour->addItems({"Red", "Green", "Blue"});
  form.addRow("Colour", colour);
  form.addRow("Copies", new QSpinBox);
  form.addRow("Volume", new QSlider(Qt::Horizontal));
  auto* fruit = new QListWidget;
  fruit->addItems({"Apple", "Pear", "Plum"});
  form.addRow("Fruit", fruit);
}

void add_hard_places(QFormLayout& form) {
  auto* tabs = new QTabWidget;
  tabs->addTab(new QLabel("Nothing here"), "First");
  tabs->addTab(button("Inner", say("inner")), "Second");
  form.addRow(tabs);

  auto* pile = new QWidget;
  pile->setMinimumHeight(40);
  button("Covered", say("covered"), pile)->setGeometry(10, 5, 80, 30);
  button("Cover", say("cover"), pile)->setGeometry(0, 0, 120, 40);
  form.addRow(pile);

  auto* tall = new QWidget;
  tall->setFixedSize(150, 2000);
  button("Far", say("far"), tall)->move(0, 1900);
  auto* scroller = new QScrollArea;
  scroller->setWidget(tall);
  scroller->setFixedHeight(80);
  form.addRow(scroller);
}

} // namespace

int main(int count, char** arguments) {
  const QApplication application(count, arguments);
  QMainWindow window;
  window.setWindowTitle("Specimen");
  window.setCentralWidget(new QWidget);
  auto* form = new QFormLayout(window.centralWidget());
  status = new QLabel("ready");
  status->setObjectName("status");
  form->addRow(status);
  add_controls(*form);
  add_hard_places(*form);
  add_window_menu(window);
  add_edit_menu(window);
  add_time_menu(window);
  window.show();
  return QApplication::exec();
}
