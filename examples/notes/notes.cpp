// A small editor for guidart's demo. Built with -DREGRESSED, it has three one-line faults.

#include <QApplication>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QPlainTextEdit>

#ifdef REGRESSED
constexpr bool regressed = true;
#else
constexpr bool regressed = false;
#endif

class Notes : public QMainWindow {
public:
  Notes() {
    setWindowTitle("Notes");
    setCentralWidget(editor_);
    editor_->setObjectName("note");

    QMenu* file = menuBar()->addMenu("&File");
    file->addAction("&New", editor_, &QPlainTextEdit::clear);
    file->addAction("&Quit", this, &QWidget::close);

    QMenu* edit = menuBar()->addMenu("&Edit");
    QAction* undo = edit->addAction("&Undo", editor_, &QPlainTextEdit::undo);
    undo->setEnabled(false);
    connect(editor_, &QPlainTextEdit::undoAvailable, undo, &QAction::setEnabled);
    edit->addAction("&Capitalise", this, &Notes::capitalise);

    QMenu* tools = menuBar()->addMenu("&Tools");
    QAction* wrap = tools->addAction("Wrap &Lines", this, &Notes::set_wrapping);
    wrap->setCheckable(true);
    wrap->setChecked(true);
    tools->addAction("&Word Count", this, &Notes::show_word_count);
  }

private:
  void set_wrapping(bool wraps) {
    editor_->setLineWrapMode(wraps || regressed ? QPlainTextEdit::WidgetWidth
                                                : QPlainTextEdit::NoWrap);
  }

  void capitalise() {
    std::string text = editor_->toPlainText().toStdString();
    if (regressed || !text.empty()) {
      text.at(0) = static_cast<char>(std::toupper(static_cast<unsigned char>(text.at(0))));
      editor_->setPlainText(QString::fromStdString(text));
    }
  }

  void show_word_count() {
    const QString text = editor_->toPlainText().simplified();
    const auto words = text.isEmpty() ? 0 : text.count(' ') + (regressed ? 0 : 1);
    QMessageBox::information(this, "Word Count", QString("Words: %1").arg(words));
  }

  QPlainTextEdit* editor_ = new QPlainTextEdit(this);
};

int main(int count, char** arguments) {
  const QApplication application(count, arguments);
  Notes notes;
  notes.show();
  return QApplication::exec();
}
