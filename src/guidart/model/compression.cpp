#include "guidart/model/compression.h"

#include <memory>
#include <stdexcept>
#include <zstd.h>

namespace guidart {
namespace {

constexpr std::size_t largest_document = 1U << 30U;

} // namespace

std::string compress(std::string_view bytes) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  packed.resize(
      ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size()));
  packed.shrink_to_fit();
  return packed;
}

std::string decompress(std::string_view bytes) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  std::string unpacked(size <= largest_document ? size : 0, '\0');
  if (ZSTD_decompressDCtx(context.get(), unpacked.data(), unpacked.size(), bytes.data(),
                          bytes.size()) != size) {
    throw std::runtime_error("a record cannot be unpacked");
  }
  return unpacked;
}

} // namespace guidart
