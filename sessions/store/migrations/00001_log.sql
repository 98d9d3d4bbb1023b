-- +goose Up

-- What is needed to find a room without reading its log. Each column but the
-- id repeats what the log says, and is written in the same transaction.
CREATE TABLE rooms (
    id       TEXT PRIMARY KEY,
    title    TEXT NOT NULL,
    host     TEXT NOT NULL, -- the hash of the host's token
    pin      TEXT UNIQUE,
    join_key TEXT UNIQUE,
    solo     INTEGER NOT NULL -- 1 for a room in which the host practises alone
) STRICT;

CREATE INDEX rooms_by_host ON rooms (host);

CREATE TABLE events (
    room  TEXT    NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    seq   INTEGER NOT NULL, -- from 1; the room's version after this event
    at    INTEGER NOT NULL, -- Unix milliseconds
    seat  INTEGER NOT NULL, -- whose move or request it was; 0 for the room's own
    round INTEGER NOT NULL, -- whose game it belongs to; 0 for the room's own
    kind  TEXT    NOT NULL,
    data  TEXT    NOT NULL, -- JSON
    PRIMARY KEY (room, seq)
) STRICT, WITHOUT ROWID;

-- The hashes of the codes that move a seat to another device. Whether one still
-- works is for the room's log to say.
CREATE TABLE passes (
    hash TEXT PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE INDEX passes_by_room ON passes (room);

-- One row of noise, which the health check rewrites to see that the disk works.
CREATE TABLE probe (
    id    INTEGER PRIMARY KEY,
    noise BLOB NOT NULL
) STRICT;
