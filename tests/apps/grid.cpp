// As many check boxes as the argument says, for suites and graphs of any size.

#include <QApplication>
#include <QCheckBox>
#include <QGridLayout>
#include <QTabWidget>

int main(int count, char** arguments) {
  const QApplication application(count, arguments);
  const int boxes = QCoreApplication::arguments().value(1).toInt();
  constexpr int columns = 10;
  constexpr int boxes_on_a_page = 400;
  QTabWidget window;
  window.setTabBarAutoHide(true);
  window.setUsesScrollButtons(false);
  QGridLayout* layout = nullptr;
  for (int i = 0; i < boxes; ++i) {
    if (i % boxes_on_a_page == 0) {
      layout = new QGridLayout(
          window.widget(window.addTab(new QWidget, QString(QChar('A' + window.count())))));
      layout->setSpacing(0);
    }
    auto* box = new QCheckBox;
    box->setObjectName(QString(i < 100 ? "first-%1" : "further-%1").arg(i));
    layout->addWidget(box, i % boxes_on_a_page / columns, i % columns);
  }
  window.show();
  return QApplication::exec();
}
