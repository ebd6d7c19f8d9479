-- `events` holds 8 bytes for each event. `trace` holds 17 for each step, and is empty if the good
-- build could not perform the test.
CREATE TABLE tests (
  id INTEGER PRIMARY KEY,
  events BLOB NOT NULL,
  trace BLOB NOT NULL,
  stale INTEGER NOT NULL
);
