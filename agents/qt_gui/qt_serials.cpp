#include "qt_gui/qt_serials.h"

#include <QPointer>
#include <unordered_map>

namespace guidart::agent::qt {

std::uint64_t serial_of(const QObject* object) {
  struct Entry {
    QPointer<const QObject> alive;
    std::uint64_t serial = 0;
  };
  static auto& entries = *new std::unordered_map<const QObject*, Entry>;
  static std::uint64_t last = 0;
  Entry& entry = entries[object];
  if (entry.alive.isNull()) {
    entry = {object, ++last};
  }
  return entry.serial;
}

} // namespace guidart::agent::qt
