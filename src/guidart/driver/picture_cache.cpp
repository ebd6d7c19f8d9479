#include "guidart/driver/picture_cache.h"

namespace guidart {
namespace {

constexpr std::size_t most_picture_bytes = 16U << 20U;

} // namespace

std::shared_ptr<const std::string> PictureCache::get(const std::string& name,
                                                     const std::function<Picture()>& fetch) {
  if (const auto known = pictures_.find(name); known != pictures_.end()) {
    return known->second;
  }
  const Picture picture = fetch();
  if (picture.width == 0) {
    return nullptr;
  }
  if (bytes_ > most_picture_bytes) {
    pictures_.clear();
    bytes_ = 0;
  }
  const auto& packed = pictures_[name] = std::make_shared<const std::string>(pack(picture));
  bytes_ += packed->size();
  return packed;
}

} // namespace guidart
