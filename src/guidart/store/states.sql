-- What both files have: named JSON documents and pictures, and states stored once by content.

CREATE TABLE documents (name TEXT PRIMARY KEY, content BLOB NOT NULL);

-- One widget with one set of values in one place, as compressed JSON.
CREATE TABLE widgets (id INTEGER PRIMARY KEY, hash INTEGER NOT NULL, record BLOB NOT NULL);

-- A state is a set of widgets. `delta` lists the ids that are either in it or in the file's first
-- state, but not in both.
CREATE TABLE states (hash INTEGER PRIMARY KEY, active_window INTEGER NOT NULL, delta BLOB NOT NULL);
