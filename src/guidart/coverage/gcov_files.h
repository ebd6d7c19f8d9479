#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace guidart {

/// The flow graph of one function, from a .gcno file. Block 0 is its entry and block 1 its exit.
struct GcovFunction {
  struct Arc {
    std::size_t from = 0;
    std::size_t to = 0;
    /// Those on the spanning tree have no counter.
    bool is_counted = false;
    /// It stands for a call that does not return.
    bool is_fake = false;
    bool falls_through = false;
  };
  /// Lines of one file that one block runs through.
  struct Stretch {
    std::size_t block = 0;
    std::string file;
    std::vector<int> lines;
  };

  std::string name;
  std::string file;
  int line = 0;
  bool is_artificial = false;
  std::size_t blocks = 0;
  std::vector<Arc> arcs;
  std::vector<Stretch> stretches;
};

struct GcovNotes {
  /// Of one compilation. Its counters have the same.
  std::uint32_t stamp = 0;
  /// By their ids. Their files are absolute paths.
  std::map<std::uint32_t, GcovFunction> functions;
};

/// What a .gcda file holds.
struct GcovCounts {
  struct Function {
    /// Its id and its checksums, as the file has them.
    std::string record;
    std::vector<std::int64_t> arcs;
  };

  std::string header;
  std::uint32_t stamp = 0;
  std::map<std::uint32_t, Function> functions;

  void add(const GcovCounts& other);
  /// As a .gcda file.
  [[nodiscard]] std::string bytes() const;
};

/// Both throw on a file that is cut short, or is not from GCC 9 or later.
GcovNotes read_gcov_notes(const std::string& bytes);
GcovCounts read_gcov_counts(const std::string& bytes);

} // namespace guidart
