#pragma once

// What the theme needs of Qt's platform interface. It is the same in every Qt 5 and 6, and
// declaring it here spares a build the packages with Qt's private headers.

#include <QObject>
#include <QScreen>

// NOLINTBEGIN(readability-identifier-naming)
QT_BEGIN_NAMESPACE

class QPlatformTheme;

class Q_GUI_EXPORT QPlatformThemePlugin : public QObject {
  Q_OBJECT
public:
  explicit QPlatformThemePlugin(QObject* parent = nullptr);
  ~QPlatformThemePlugin() override;
  virtual QPlatformTheme* create(const QString& key, const QStringList& parameters) = 0;
};

class Q_GUI_EXPORT QWindowSystemInterface {
public:
  static void handleScreenGeometryChange(QScreen*, const QRect& whole, const QRect& available);
  static void handleScreenLogicalDotsPerInchChange(QScreen*, qreal across, qreal down);
};

QT_END_NAMESPACE
// NOLINTEND(readability-identifier-naming)
