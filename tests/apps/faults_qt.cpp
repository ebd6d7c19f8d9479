// One fault for each thing that an agent must reach or see. The first argument chooses the scene,
// and a second one switches its faults on. faults_gtk.cpp is its twin.

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QFileDialog>
#include <QFormLayout>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QRandomGenerator>
#include <QShortcut>
#include <QSpinBox>
#include <QTextDocumentFragment>
#include <QTextEdit>
#include <QToolButton>
#include <QTreeWidget>
#include <functional>
#include <map>

namespace {

using Action = std::function<void()>;

bool faulty = false;
QFormLayout* form = nullptr;

QLabel* label(const QString& name) {
  auto* made = new QLabel("-");
  made->setObjectName(name);
  form->addRow(made);
  return made;
}

/// Adds a label, and returns what writes the outcome of an event into it.
Action outcome(const QString& name) {
  return [shown = label(name)] { shown->setText(faulty ? "wrong" : "right"); };
}

QPushButton* button(const char* text, const Action& action) {
  auto* made = new QPushButton(text);
  QObject::connect(made, &QPushButton::clicked, action);
  form->addRow(made);
  return made;
}

QIcon square(Qt::GlobalColor colour) {
  QPixmap pixmap(16, 16);
  pixmap.fill(colour);
  return pixmap;
}

class Window : public QWidget {
public:
  Action on_key = [] {};

protected:
  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() == Qt::Key_F7) {
      on_key();
    }
  }
};

class Canvas : public QWidget {
public:
  Action on_click = [] {};
  Action on_double_click = [] {};
  bool draws = true;

protected:
  void mousePressEvent(QMouseEvent* event) override { start_ = event->pos(); }
  void mouseDoubleClickEvent(QMouseEvent* /*event*/) override { on_double_click(); }
  void mouseMoveEvent(QMouseEvent* event) override {
    stroke_ = {start_, event->pos()};
    update();
  }
  void mouseReleaseEvent(QMouseEvent* event) override {
    if (event->button() == Qt::LeftButton && event->pos() == start_) {
      on_click();
    }
  }
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.fillRect(rect(), Qt::white);
    painter.setPen(faulty ? Qt::blue : Qt::black);
    if (draws && !stroke_.isNull()) {
      painter.drawLine(stroke_);
    }
  }

private:
  QPoint start_;
  QLine stroke_;
};

void mouse(Window& window) {
  auto* canvas = new Canvas;
  canvas->setObjectName("canvas");
  canvas->setFixedSize(200, 120);
  canvas->on_click = outcome("clicked");
  auto* tile = new Canvas;
  tile->setObjectName("tile");
  tile->setFixedSize(20, 20);
  tile->draws = false;
  tile->on_double_click = outcome("double-clicked");
  form->addRow(tile);
  canvas->setContextMenuPolicy(Qt::CustomContextMenu);
  QObject::connect(canvas, &QWidget::customContextMenuRequested,
                   [&window, canvas, chosen = outcome("chosen")](QPoint point) {
                     QMenu menu(&window);
                     menu.addAction("Mark", chosen);
                     menu.exec(canvas->mapToGlobal(point));
                   });
  form->addRow(canvas);
}

void keys(Window& window) {
  auto* bar = new QMenuBar;
  form->setMenuBar(bar);
  QAction* command = bar->addMenu("Tools")->addAction(
      "Tidy", [shown = label("tidied")] { shown->setText("yes"); });
  command->setShortcut(QKeySequence("Ctrl+Shift+T"));
  command->setShortcutContext(faulty ? Qt::WidgetShortcut : Qt::WindowShortcut);
  QObject::connect(new QShortcut(QKeySequence("Ctrl+Alt+K"), &window), &QShortcut::activated,
                   outcome("unlisted"));
  window.on_key = outcome("handled");

  class Question : public QDialog {
  public:
    using QDialog::QDialog;
    Action on_escape;
    Action on_close;

  protected:
    void keyPressEvent(QKeyEvent* event) override {
      if (event->key() == Qt::Key_Escape) {
        on_escape();
      }
      QDialog::keyPressEvent(event);
    }
    void closeEvent(QCloseEvent* event) override {
      on_close();
      QDialog::closeEvent(event);
    }
  };
  auto* question = new Question(&window);
  question->setWindowTitle("Question");
  question->on_escape = outcome("escaped");
  question->on_close = outcome("closed");
  auto* field = new QLineEdit;
  (new QFormLayout(question))->addRow("Answer", field);
  QObject::connect(field, &QLineEdit::returnPressed, [field, entered = outcome("entered")] {
    if (!field->text().isEmpty()) {
      entered();
    }
  });
  button("Ask", [question] { question->open(); });
}

void rows(Window& /*window*/) {
  auto* tree = new QTreeWidget;
  tree->setHeaderLabels({"Name", "Count"});
  auto* fruit = new QTreeWidgetItem(tree, {"Fruit", "7"});
  new QTreeWidgetItem(fruit, {faulty ? "Aple" : "Apple", "3"});
  (new QTreeWidgetItem(tree, {"Bread", "2"}))->setCheckState(0, Qt::Unchecked);
  fruit->setFlags(fruit->flags() | Qt::ItemIsEditable);
  tree->setExpandsOnDoubleClick(false);
  tree->header()->setSectionsClickable(true);
  QObject::connect(tree->header(), &QHeaderView::sectionClicked, outcome("sorted"));
  QObject::connect(tree, &QTreeWidget::itemSelectionChanged,
                   [tree, selected = outcome("selected")] {
                     if (tree->currentItem()->text(0) == "Bread") {
                       selected();
                     }
                   });
  QObject::connect(tree, &QTreeWidget::itemChanged,
                   [fruit, edited = outcome("edited"), ticked = outcome("ticked")](
                       QTreeWidgetItem* item) { item == fruit ? edited() : ticked(); });
  form->addRow("Stock", tree);
}

void enabling(Window& /*window*/) {
  const auto locked = [](const char* name) {
    QPushButton* made = button(name, outcome(QString(name).toLower() + "-done"));
    made->setEnabled(false);
    return made;
  };
  auto* text = new QTextEdit;
  form->addRow("Text", text);
  QObject::connect(text, &QTextEdit::copyAvailable, locked("Quote"), &QWidget::setEnabled);
  button("Add",
         [count = 0, total = locked("Total")]() mutable { total->setEnabled(++count >= 4); });
  static int stage = 0;
  button("Load", [] { stage = std::max(stage, 1); });
  button("Aim", [] { stage = stage == 1 ? 2 : stage; });
  button("Arm", [fire = locked("Fire")] { fire->setEnabled(stage == 2); });
  locked("Never");
}

void inputs(Window& /*window*/) {
  auto* name = new QLineEdit("Ann");
  auto* age = new QLineEdit("30");
  auto* copies = new QSpinBox;
  copies->setRange(1, 20);
  copies->setValue(5);
  form->addRow("Name", name);
  form->addRow("Age", age);
  form->addRow("Copies", copies);
  const std::vector<std::pair<Action, std::function<bool()>>> paths{
      {outcome("empty"), [name] { return name->text().isEmpty(); }},
      {outcome("long"), [name] { return name->text().size() > 255; }},
      {outcome("non-latin"), [name] { return name->text().toLatin1().contains('?'); }},
      {outcome("no-number"), [age] { return !age->text().isEmpty() && age->text()[0].isLetter(); }},
      {outcome("least"), [copies] { return copies->value() == 1; }},
      {outcome("most"), [copies] { return copies->value() == 20; }}};
  button("Submit", [paths] {
    for (const auto& [report, is_taken] : paths) {
      if (is_taken()) {
        report();
      }
    }
  });
}

void files(Window& window) {
  button("Open", [&window, shown = label("opened")] {
    QFile file(QFileDialog::getOpenFileName(&window, "Load", {}, "Tables (*.csv)"));
    if (!file.fileName().isEmpty() && file.open(QFile::ReadOnly)) {
      shown->setText(file.read(faulty ? 3 : 4));
    }
  });
  button("Save", [&window] {
    QFile file(QFileDialog::getSaveFileName(&window, "Store", {}, "Notes (*.note)", nullptr,
                                            QFileDialog::DontConfirmOverwrite));
    if (!file.fileName().isEmpty() && file.open(QFile::WriteOnly)) {
      file.write(QString("total %1, id x%2\n")
                     .arg(faulty ? 4 : 3)
                     .arg(QRandomGenerator::system()->bounded(100'000, 999'999))
                     .toUtf8());
    }
  });
}

class Editor : public QTextEdit {
public:
  Action on_indent;

protected:
  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() == Qt::Key_Tab && textCursor().selection().toPlainText().contains('\n')) {
      on_indent();
    } else {
      QTextEdit::keyPressEvent(event);
    }
  }
};

class Gutter : public QWidget {
public:
  using QWidget::QWidget;

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter(this).fillRect(rect(), faulty ? Qt::red : Qt::blue);
  }
};

void search_dialog(Window& window, const QTextEdit* text) {
  auto* search = new QDialog(&window);
  search->setWindowTitle("Search");
  auto* rows = new QFormLayout(search);
  auto* word = new QLineEdit;
  auto* exact = new QCheckBox("Exact");
  auto* go = new QPushButton("Go");
  rows->addRow("Word", word);
  rows->addRow(exact, go);
  QObject::connect(go, &QPushButton::clicked, [=, matched = outcome("matched")] {
    if (exact->isChecked() && !word->text().isEmpty() && text->toPlainText() == word->text()) {
      matched();
    }
  });
  button("Find", [search] { search->open(); });
}

void editing(Window& window) {
  auto* text = new Editor;
  text->on_indent = outcome("indented");
  form->addRow("Text", text);
  button("Narrow", [text] { text->setTabStopDistance(faulty ? 40 : 20); });
  search_dialog(window, text);
  auto* listing = new QTextEdit;
  listing->setReadOnly(true);
  form->addRow("Listing", listing);
  auto* gutter = new Gutter(listing);
  gutter->setGeometry(0, 0, 20, 40);
  gutter->hide();
  button("Number", [gutter] { gutter->show(); });
  button("Import", [&window] {
    QFileDialog::getOpenFileName(&window, "Load", {}, faulty ? "*.tsv" : "*.csv");
  });
  button("Export", [&window] {
    QFileDialog chooser(&window, "Store");
    chooser.setOption(QFileDialog::DontUseNativeDialog);
    auto* compress = new QCheckBox("Compress");
    compress->setToolTip(faulty ? "wrong" : "right");
    chooser.layout()->addWidget(compress);
    chooser.exec();
  });
  auto* grid = new QGridLayout;
  form->addRow(grid);
  grid->addWidget(new QLabel("Lines"), 0, 0);
  button("Count", [grid, count = new QLabel("12")] { grid->addWidget(count, 0, faulty ? 0 : 1); });
  // An empty clipboard must be the same offscreen as under X, or nothing branches.
  button("Paste", [] {})->setEnabled(QApplication::clipboard()->mimeData() != nullptr);
}

void looks(Window& /*window*/) {
  button("Embolden", [shown = label("font")] {
    QFont font = shown->font();
    font.setBold(!faulty);
    shown->setFont(font);
  });
  button("Warn", [shown = label("colour")] {
    shown->setStyleSheet(faulty ? "color: #00ff00" : "color: #ff0000");
  });
  auto* text = new QTextEdit;
  text->setReadOnly(true);
  text->setFixedHeight(50);
  form->addRow("Rich", text);
  button("Format", [text] { text->setHtml(faulty ? "one <b>two</b>" : "one <i>two</i>"); });
  auto* cells = new QTreeWidget;
  cells->setHeaderLabels({"Sum"});
  cells->setFixedHeight(60);
  form->addRow("Cells", cells);
  button("Mark", [cell = new QTreeWidgetItem(cells, {"12"})] {
    cell->setForeground(0, faulty ? Qt::blue : Qt::red);
  });
  QPushButton* lamp = button("Lamp", [] {});
  QObject::connect(lamp, &QPushButton::clicked,
                   [lamp] { lamp->setIcon(square(faulty ? Qt::blue : Qt::green)); });
  button("Complain", [] {
    faulty ? qCritical("no handle at %p", static_cast<void*>(form)) : qWarning("harmless");
  });
  button("Recover", [] {
    if (!faulty) {
      qCritical("an old complaint");
    }
  });
}

void placing(Window& window) {
  button("Shift", [&window] { window.move(faulty ? 300 : 100, faulty ? -10 : 100); });
  button("Raise", [&window] { window.move(100, faulty ? -200 : 0); });
}

/// It has no twin.
void commands(Window& window) {
  auto* print = new QToolButton;
  print->setText("Print");
  print->setIcon(square(Qt::green));
  form->addRow(print);
  button("Explain", [print] {
    print->setToolButtonStyle(faulty ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
  });
  auto* menus = new QMenuBar(&window);
  form->setMenuBar(menus);
  button("Stress", [open = menus->addMenu("File")->addAction("Open")] {
    QFont font;
    faulty ? font.setItalic(true) : font.setBold(true);
    open->setFont(font);
  });
}

} // namespace

int main(int count, char** arguments) {
  const QApplication application(count, arguments);
  faulty = count > 2;
  Window window;
  window.setWindowTitle("Faults");
  form = new QFormLayout(&window);
  const std::map<std::string, void (*)(Window&)> scenes{
      {"mouse", mouse},     {"keys", keys},        {"rows", rows},   {"enabling", enabling},
      {"inputs", inputs},   {"files", files},      {"looks", looks}, {"editing", editing},
      {"placing", placing}, {"commands", commands}};
  scenes.at(arguments[1])(window);
  window.show();
  return QApplication::exec();
}
