#include "qt/qt_handlers.h"

#include "qt/qt_objects.h"

#include <cstring>
#include <dlfcn.h>

namespace guidart::agent::qt {
namespace {

struct Opened : QWidget {
  using QWidget::contextMenuEvent;
  using QWidget::mouseDoubleClickEvent;
  using QWidget::mousePressEvent;
  using QWidget::paintEvent;
};

/// In the Itanium ABI, a pointer to a virtual function starts with its offset in the class's table,
/// to which some processors add 1.
template <typename Member> std::size_t slot_of(Member member) {
  std::size_t offset = 0;
  std::memcpy(&offset, &member, sizeof offset);
  return offset / sizeof(void*);
}

enum class Owner { qt, python, application };

Owner owner_of(const void* function) {
  Dl_info library{};
  dladdr(function, &library);
  const std::string_view path = library.dli_fname != nullptr ? library.dli_fname : "";
  const std::string_view file = path.substr(path.rfind('/') + 1);
  return file.starts_with("libQt5") || file.starts_with("libQt6") ? Owner::qt
         : file.starts_with("QtWidgets.")                         ? Owner::python
                                                                  : Owner::application;
}

} // namespace

bool has_own(const QWidget* widget, Handler handler) {
  static const std::array positions{
      slot_of(&Opened::paintEvent), slot_of(&Opened::contextMenuEvent),
      slot_of(&Opened::mousePressEvent), slot_of(&Opened::mouseDoubleClickEvent)};
  static auto& owners = *new std::unordered_map<const void*, Owner>;
  const auto* table = *reinterpret_cast<const void* const* const*>(widget);
  const void* function = table[positions.at(static_cast<std::size_t>(handler))];
  const auto [entry, is_new] = owners.try_emplace(function);
  if (is_new) {
    entry->second = owner_of(function);
  }
  // Python's wrappers replace every function, so any class written in Python may have its own.
  return entry->second == Owner::application ||
         (entry->second == Owner::python && !is_qt_class(widget->metaObject()) &&
          (handler != Handler::paint || widget->layout() == nullptr));
}

} // namespace guidart::agent::qt
