#include "guidart/store/coverage_file.h"

#include "embedded/coverage.sql.h"
#include "guidart/store/database.h"
#include "guidart/store/encoding.h"

namespace guidart {
namespace {

Database::Format coverage_format() {
  return {"coverage file", 0x67644356, 1, embedded::coverage_sql};
}

Key run_in(Database& file) {
  Key run = 0;
  file.read_document("run", [&](const std::string& text) { run = std::stoull(text); });
  return run;
}

} // namespace

void save_coverage(const CodeCoverage& coverage, const fs::path& path) {
  const std::string unfinished = path.string() + ".part";
  fs::remove(unfinished + "-journal");
  fs::remove(unfinished);
  {
    Database file(unfinished, coverage_format(), Database::Access::write);
    file.put_document("run", std::to_string(coverage.run));
    file.put_document("reached", coverage.reached.bits());
    for (const CodeCoverage::File& source : coverage.files()) {
      file.execute("INSERT INTO files (path, text) VALUES (?, ?)",
                   {source.path, compress(source.text)});
    }
    for (const CodePoint& point : coverage.points()) {
      file.execute("INSERT INTO points (file, line, kind, name) VALUES (?, ?, ?, ?)",
                   {stored(point.file), point.line, static_cast<int>(point.kind), point.name});
    }
    coverage.for_each_reach([&](const Reach& reach, const std::vector<Key>& tests) {
      file.execute("INSERT INTO reaches VALUES (?, ?)",
                   {compress(reach.bits()), encode_keys(tests)});
    });
    file.commit();
  }
  replace_durably(unfinished, path);
}

CodeCoverage load_coverage(const fs::path& path) {
  Database file(path, coverage_format(), Database::Access::read);
  CodeCoverage coverage;
  coverage.run = run_in(file);
  file.read_document("reached", [&](const std::string& bits) { coverage.reached = Reach(bits); });
  file.query("SELECT path, text FROM files ORDER BY position", {}, [&](const Database::Row& row) {
    coverage.file(row.bytes(0), [&] { return decompress(row.bytes(1)); });
  });
  file.query("SELECT file, line, kind, name FROM points ORDER BY position", {},
             [&](const Database::Row& row) {
               const auto source = static_cast<std::size_t>(row.number(0));
               std::ignore = coverage.files().at(source);
               coverage.point({source, static_cast<int>(row.number(1)),
                               static_cast<CodePoint::Kind>(row.number(2)), row.bytes(3)});
             });
  file.query("SELECT points, tests FROM reaches", {}, [&](const Database::Row& row) {
    const Reach reach(decompress(row.bytes(0)));
    for (const Key test : decode_keys(row.bytes(1))) {
      coverage.add_test(test, reach);
    }
  });
  return coverage;
}

Key run_of_coverage(const fs::path& path) {
  if (!fs::exists(path)) {
    return 0;
  }
  Database file(path, coverage_format(), Database::Access::read);
  return run_in(file);
}

} // namespace guidart
