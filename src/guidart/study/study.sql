-- Each is CBOR, compressed: "groundwork", "screens", "study", and "fault ID" for every fault tried.
CREATE TABLE documents (name TEXT PRIMARY KEY, content BLOB NOT NULL);
