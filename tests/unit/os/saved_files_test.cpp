#include "guidart/os/saved_files.h"
#include "support/project.h"

#include <fstream>
#include <gmock/gmock.h>
#include <sys/stat.h>

namespace guidart {
namespace {

class SavedFolder : public testing::Test {
protected:
  SavedFolder() {
    fs::create_directories(root / "a/b");
    write_file(root / "a/b/note", "first");
    fs::create_symlink("a/b/note", root / "link");
  }

  [[nodiscard]] std::optional<SavedFiles> save() const { return SavedFiles::of({{root, root}}); }

  TemporaryFolder folder;
  const fs::path root = folder.path;
};

TEST_F(SavedFolder, AChangeThatKeepsSizeAndDateIsUndoneInTheSameFile) {
  const fs::path note = root / "a/b/note";
  const auto date = fs::last_write_time(note);
  const SavedFiles saved = save().value();
  std::ifstream held_open(note);
  std::ofstream(note) << "other";
  fs::last_write_time(note, date);
  ASSERT_TRUE(saved.restore());
  std::string text;
  held_open >> text;
  EXPECT_EQ(text, "first");
  EXPECT_EQ(fs::last_write_time(note), date);
}

TEST_F(SavedFolder, WhatCameGoesAndWhatWentComesBack) {
  const SavedFiles saved = save().value();
  fs::remove_all(root / "a");
  fs::remove(root / "link");
  fs::create_directories(root / "link/new");
  ASSERT_TRUE(saved.restore());
  EXPECT_EQ(fs::read_symlink(root / "link"), "a/b/note");
  EXPECT_EQ(read_file(root / "link"), "first");
}

TEST_F(SavedFolder, ALinkInAFoldersPlaceIsNotFollowed) {
  const TemporaryFolder outside;
  const SavedFiles saved = save().value();
  fs::remove_all(root / "a");
  fs::create_directory_symlink(outside.path, root / "a");
  ASSERT_TRUE(saved.restore());
  EXPECT_TRUE(fs::is_empty(outside.path));
  EXPECT_EQ(read_file(root / "a/b/note"), "first");
}

TEST_F(SavedFolder, WhatCannotBeMadeAgainIsNoticed) {
  ASSERT_EQ(mkfifo((root / "pipe").c_str(), S_IRWXU), 0);
  const SavedFiles saved = save().value();
  fs::remove(root / "pipe");
  EXPECT_FALSE(saved.restore());
}

TEST_F(SavedFolder, HolesDoNotCountTowardsTheLimit) {
  fs::resize_file(root / "a/b/note", 2 * SavedFiles::most_bytes);
  EXPECT_TRUE(save().has_value());
  std::ofstream(root / "full") << std::string(SavedFiles::most_bytes + 1, 'x');
  EXPECT_FALSE(save().has_value());
}

} // namespace
} // namespace guidart
