CREATE TABLE documents (name TEXT PRIMARY KEY, content BLOB NOT NULL);

CREATE TABLE files (position INTEGER PRIMARY KEY, path BLOB NOT NULL, text BLOB NOT NULL);

-- A line, a branch or a function.
CREATE TABLE points (
  position INTEGER PRIMARY KEY,
  file INTEGER NOT NULL,
  line INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  name BLOB NOT NULL
);

-- `points` has a bit for each, compressed, and `tests` 8 bytes for each test that reaches just those.
CREATE TABLE reaches (points BLOB NOT NULL, tests BLOB NOT NULL);
