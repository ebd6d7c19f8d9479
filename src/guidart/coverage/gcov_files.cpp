#include "guidart/coverage/gcov_files.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <stdexcept>

namespace guidart {
namespace {

constexpr std::uint32_t function_tag = 0x01000000;
constexpr std::uint32_t blocks_tag = 0x01410000;
constexpr std::uint32_t arcs_tag = 0x01430000;
constexpr std::uint32_t lines_tag = 0x01450000;
constexpr std::uint32_t counts_tag = 0x01a10000;
constexpr int oldest_gcc = 9;
/// From here on, lengths count bytes and not words, and the header has a checksum.
constexpr int gcc_of_bytes = 12;

class Words {
public:
  /// Takes the header, up to the notes' own part.
  explicit Words(std::string_view bytes) : rest_(bytes) {
    word();
    const std::uint32_t version = word();
    const int major = (static_cast<int>(version >> 24U) - 'A') * 10 +
                      static_cast<int>(version >> 16U & 0xffU) - '0';
    if (major < oldest_gcc) {
      throw std::runtime_error("it is not from GCC 9 or later");
    }
    unit = major >= gcc_of_bytes ? 1 : 4;
    stamp = word();
    take(major >= gcc_of_bytes ? 4 : 0);
  }

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) {
      throw std::runtime_error("it is cut short");
    }
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  template <typename Number = std::uint32_t> Number word() {
    Number number = 0;
    const std::string_view bytes = take(sizeof number);
    std::memcpy(&number, bytes.data(), bytes.size());
    return number;
  }
  std::string text() {
    const std::string_view padded = take(std::size_t{word()} * unit);
    return std::string(padded.substr(0, padded.find('\0')));
  }
  /// The next `length` units, to be read apart.
  Words record(std::size_t length) {
    Words part = *this;
    part.rest_ = take(length * unit);
    return part;
  }
  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// A file may end with a word of 0.
  [[nodiscard]] bool has_record() const { return rest_.size() >= 8; }

  std::size_t unit = 1;
  std::uint32_t stamp = 0;

private:
  std::string_view rest_;
};

void read_lines(Words& record, const std::filesystem::path& directory, GcovFunction& function) {
  const std::size_t block = record.word();
  while (true) {
    if (const int line = record.word<int>(); line != 0) {
      function.stretches.at(function.stretches.size() - 1).lines.push_back(line);
    } else if (const std::string file = record.text(); !file.empty()) {
      function.stretches.push_back({block, directory / file});
    } else {
      return;
    }
  }
}

void put_word(std::string& bytes, std::size_t number) {
  const auto word = static_cast<std::uint32_t>(number);
  bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

} // namespace

GcovNotes read_gcov_notes(const std::string& bytes) {
  Words file(bytes);
  GcovNotes notes{file.stamp};
  const std::filesystem::path directory = file.text();
  file.word();
  GcovFunction none;
  for (GcovFunction* function = &none; file.has_record();) {
    const std::uint32_t tag = file.word();
    Words record = file.record(file.word());
    if (tag == function_tag) {
      function = &notes.functions[record.word()];
      record.take(8);
      function->name = record.text();
      function->is_artificial = record.word() != 0;
      function->file = directory / record.text();
      function->line = record.word<int>();
    } else if (tag == blocks_tag) {
      function->blocks = record.word();
    } else if (tag == arcs_tag) {
      for (const std::size_t from = record.word(); record.has_record();) {
        const std::size_t to = record.word();
        const std::uint32_t flags = record.word();
        function->arcs.push_back(
            {from, to, (flags & 1U) == 0, (flags & 2U) != 0, (flags & 4U) != 0});
      }
    } else if (tag == lines_tag) {
      read_lines(record, directory, *function);
    }
  }
  return notes;
}

GcovCounts read_gcov_counts(const std::string& bytes) {
  Words file(bytes);
  GcovCounts counts{bytes.substr(0, bytes.size() - file.rest().size()), file.stamp};
  GcovCounts::Function none;
  for (GcovCounts::Function* function = &none; file.has_record();) {
    const std::uint32_t tag = file.word();
    // Counters that are all 0 are left out, and their length is negative.
    const int length = file.word<int>();
    Words record = file.record(static_cast<std::size_t>(std::max(length, 0)));
    if (tag == function_tag && length > 0) {
      const std::string whole(record.rest());
      function = &(counts.functions[record.word()] = {whole});
    } else if (tag == counts_tag) {
      function->arcs.resize(static_cast<std::size_t>(std::abs(length)) * file.unit / 8);
      for (std::int64_t& count : function->arcs) {
        count = length > 0 ? record.word<std::int64_t>() : 0;
      }
    }
  }
  return counts;
}

void GcovCounts::add(const GcovCounts& other) {
  header = other.header;
  for (const auto& [id, more] : other.functions) {
    if (const auto [own, is_new] = functions.try_emplace(id, more); !is_new) {
      std::ranges::transform(own->second.arcs, more.arcs, own->second.arcs.begin(), std::plus{});
    }
  }
}

std::string GcovCounts::bytes() const {
  const std::size_t unit = Words(header).unit;
  std::string file = header;
  for (const auto& [id, function] : functions) {
    const std::string_view counts(reinterpret_cast<const char*>(function.arcs.data()),
                                  function.arcs.size() * 8);
    for (const auto& [tag, content] :
         {std::pair<std::uint32_t, std::string_view>(function_tag, function.record),
          {counts_tag, counts}}) {
      put_word(file, tag);
      put_word(file, content.size() / unit);
      file += content;
    }
  }
  put_word(file, 0);
  return file;
}

} // namespace guidart
