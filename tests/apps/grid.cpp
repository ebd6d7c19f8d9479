// As many check boxes as the argument says, for suites and graphs of any size.

#include <QApplication>
#include <QCheckBox>
#include <QGridLayout>

int main(int count, char** arguments) {
  const QApplication application(count, arguments);
  const int boxes = QCoreApplication::arguments().value(1).toInt();
  const int columns = boxes > 1000 ? 64 : 10;
  QWidget window;
  auto* layout = new QGridLayout(&window);
  layout->setSpacing(0);
  for (int i = 0; i < boxes; ++i) {
    auto* box = new QCheckBox;
    box->setObjectName(QString(i < 100 ? "first-%1" : "further-%1").arg(i));
    layout->addWidget(box, i / columns, i % columns);
  }
  window.show();
  return QApplication::exec();
}
