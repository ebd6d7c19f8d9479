#pragma once

#include <QObject>
#include <cstdint>

namespace guidart::agent::qt {

/// A number for `object` that no other object ever gets, even at the same address.
std::uint64_t serial_of(const QObject* object);

} // namespace guidart::agent::qt
