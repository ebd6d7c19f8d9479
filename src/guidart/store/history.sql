-- One row for each finished run, with its result as compressed JSON.
CREATE TABLE runs (id INTEGER PRIMARY KEY, summary BLOB NOT NULL);

-- The tests of the latest run. `trace` is empty if it equals the baseline's.
CREATE TABLE observations (test INTEGER PRIMARY KEY, trace BLOB NOT NULL, reaction BLOB NOT NULL);
