// Runs a QML file. Its other arguments are the file's.

#include <QGuiApplication>
#include <QQmlApplicationEngine>

int main(int count, char** arguments) {
  const QGuiApplication application(count, arguments);
  const QQmlApplicationEngine engine(QString::fromLocal8Bit(arguments[1]));
  return QGuiApplication::exec();
}
