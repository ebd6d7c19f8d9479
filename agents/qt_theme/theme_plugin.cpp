// Left alone, Qt's offscreen platform has a small screen, another font, no icon theme, other
// standard keys and a null clipboard. This platform theme gives it those that the application has
// under X.

#include "preload/screen.h"
#include "qt_theme/qt_internals.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <dlfcn.h>

class GuidartThemePlugin : public QPlatformThemePlugin {
  Q_OBJECT
  Q_PLUGIN_METADATA(IID "org.qt-project.Qt.QPA.QPlatformThemeFactoryInterface.5.1" FILE "keys.json")

public:
  QPlatformTheme* create(const QString& /*key*/, const QStringList& /*parameters*/) override {
    using namespace guidart::agent;
    const QRect area(0, 0, screen_width, screen_height);
    QScreen* screen = QGuiApplication::primaryScreen();
    // In this order: a new resolution makes Qt ask the platform for the size again.
    QWindowSystemInterface::handleScreenLogicalDotsPerInchChange(screen, screen_dpi, screen_dpi);
    QWindowSystemInterface::handleScreenGeometryChange(screen, area, area);
    QGuiApplication::clipboard()->setMimeData(new QMimeData);
    return theme_under_x();
  }

private:
  /// The X platform's library makes it with a member function that does not use its object.
  static QPlatformTheme* theme_under_x() {
    Dl_info gui{};
    dladdr(&QGuiApplication::staticMetaObject, &gui);
    const QByteArray path = QByteArray(gui.dli_fname).replace("Gui.so", "XcbQpa.so");
    void* library = dlopen(path.constData(), RTLD_LAZY | RTLD_LOCAL);
    using Create = QPlatformTheme*(const void* object, const QString& name);
    auto* create = reinterpret_cast<Create*>(
        dlsym(library, "_ZNK15QXcbIntegration19createPlatformThemeERK7QString"));
    return create != nullptr ? create(nullptr, QStringLiteral("generic")) : nullptr;
  }
};

#include "theme_plugin.moc"
