#pragma once

#include "guidart/model/picture.h"

#include <functional>
#include <memory>
#include <unordered_map>

namespace guidart {

/// The pictures that a driver has fetched, packed. Most come back in test after test.
class PictureCache {
public:
  /// Null if it is not here, and `fetch` gives an empty one.
  std::shared_ptr<const std::string> get(const std::string& name,
                                         const std::function<Picture()>& fetch);

private:
  std::unordered_map<std::string, std::shared_ptr<const std::string>> pictures_;
  std::size_t bytes_ = 0;
};

} // namespace guidart
