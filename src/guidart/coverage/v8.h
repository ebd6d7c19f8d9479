#pragma once

#include "guidart/coverage/sources.h"
#include "guidart/model/counters.h"

namespace guidart {

/// Turns V8's counts of functions and blocks into points, in the sources that a script's map names
/// or else in the script itself.
class V8Reader {
public:
  /// `served` is the folder that the pages come from, if guidart serves them.
  V8Reader(Sources& sources, fs::path served) : sources_(sources), served_(std::move(served)) {}

  void add(const Counters& counters, Reach& reach);
  /// V8 names a block only in a test where it ran less or more often than what is around it. So
  /// branches and functions are judged at the end, by all tests together.
  void add_all(Reach& reach);

private:
  struct Script {
    /// Where each piece of a line starts, in UTF-16 units, with the line's point.
    std::map<std::size_t, std::size_t> lines;
    /// Where each function and block starts, with its point.
    std::map<std::pair<std::size_t, CodePoint::Kind>, std::size_t> others;
    std::vector<bool> has_run;
  };

  /// A page's inline scripts all have its address, and are told apart by their `length`.
  Script& script_for(const std::string& url, std::size_t length, const Counters& counters);
  void add_mapped_lines(const std::string& source, const std::string& map, Script& script);
  void add_own_lines(std::size_t file, const std::string& code, int first_line, Script& script);

  Sources& sources_;
  fs::path served_;
  std::map<std::pair<std::string, std::size_t>, Script> scripts_;
};

} // namespace guidart
