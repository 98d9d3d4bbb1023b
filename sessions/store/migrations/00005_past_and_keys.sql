-- +goose Up

-- This format seals what older ones stored plain, and their files may hold stray copies of it. So
-- a database that has rooms is never migrated in place: the server copies it into a new file that
-- has this schema. The next statement fails unless the database is empty.
ALTER TABLE rooms ADD COLUMN empty INTEGER DEFAULT 0 CHECK (empty);
ALTER TABLE rooms DROP COLUMN empty;

-- Each room's own key, which seals all of the room that can hold a name. Deleting a room deletes
-- its key, and erasing is writing this small table afresh.
CREATE TABLE keys (
    room TEXT PRIMARY KEY,
    key  BLOB NOT NULL
) STRICT, WITHOUT ROWID;

ALTER TABLE rooms DROP COLUMN title;
ALTER TABLE rooms ADD COLUMN title BLOB NOT NULL DEFAULT x''; -- sealed

-- The deleted room whose rows a chore of the kind 'purge' is to clear away.
ALTER TABLE chores ADD COLUMN room TEXT NOT NULL DEFAULT '';

-- The tables below have no foreign keys, since a cascade would delete a year's rows in one
-- transaction, and moves would wait for it. A deleted room's rows are purged a few at a time.

DROP TABLE skills;
DROP TABLE passes;
DROP TABLE events;

CREATE TABLE events (
    room         TEXT    NOT NULL,
    seq          INTEGER NOT NULL, -- from 1; the room's version after this event
    at           INTEGER NOT NULL, -- Unix milliseconds
    seat         INTEGER NOT NULL, -- whose move or request it was, or 0
    round        INTEGER NOT NULL, -- whose game it belongs to; 0 for an event of the room's own
    table_number INTEGER NOT NULL,
    request      INTEGER NOT NULL, -- the hash of the key that its request came with, or 0
    kind         TEXT    NOT NULL,
    data         ANY     NOT NULL, -- JSON, which is sealed for an event of the room's own
    PRIMARY KEY (room, seq)
) STRICT, WITHOUT ROWID;

-- The hashes of passes and personal codes. Whether one still works is for the room's log to say.
CREATE TABLE passes (
    hash TEXT PRIMARY KEY,
    room TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX passes_by_room ON passes (room);

-- A room's state at a version of its log. It is only a cache: any row can be dropped. Whatever the
-- room had finished by that version is in the tables that follow.
CREATE TABLE checkpoints (
    room    TEXT PRIMARY KEY,
    format  INTEGER NOT NULL,
    version INTEGER NOT NULL,
    state   BLOB    NOT NULL -- sealed
) STRICT;

-- The finished rounds.
CREATE TABLE rounds (
    room        TEXT    NOT NULL,
    round       INTEGER NOT NULL,
    lesson      INTEGER NOT NULL,
    game        TEXT    NOT NULL,
    format      TEXT    NOT NULL,
    seating     INTEGER NOT NULL, -- 0 together, 1 in groups, 2 alone
    games       INTEGER NOT NULL, -- at each table, or 0 for until the round ended
    started     INTEGER NOT NULL, -- Unix milliseconds
    due         INTEGER NOT NULL, -- Unix milliseconds, or 0 unless the round was homework
    false_start INTEGER NOT NULL,
    last_seat   INTEGER NOT NULL,
    after_seq   INTEGER NOT NULL, -- the room's version before the round
    -- What the reviews made of the round, as JSON by seat, or NULL until that is worked out. A
    -- change in how skill is judged must set it to NULL again.
    skills      TEXT,
    PRIMARY KEY (room, round)
) STRICT;

CREATE INDEX rounds_to_rate ON rounds (room, round) WHERE skills IS NULL;

-- Each seat's part in a finished round. A seat that was not there has no row.
CREATE TABLE lines (
    room          TEXT    NOT NULL,
    round         INTEGER NOT NULL,
    seat          INTEGER NOT NULL,
    role          TEXT    NOT NULL, -- 'guessed', 'set' or 'both'; '' for a seat with no score
    points        INTEGER NOT NULL, -- as a guesser. A setter's credit follows their average
    guesses       INTEGER NOT NULL,
    milliseconds  INTEGER NOT NULL,
    handed        TEXT    NOT NULL, -- 'started' or 'done'; 'missing' for a seat that only sat there
    games         INTEGER NOT NULL, -- how many games the seat finished as a guesser
    solved        INTEGER NOT NULL, -- how many of those games earned points
    solved_in     INTEGER NOT NULL, -- the guesses in the solved games
    worst         INTEGER NOT NULL, -- the most guesses in a solved game
    PRIMARY KEY (room, round, seat)
) STRICT, WITHOUT ROWID;

-- The finished games, of open rounds too.
CREATE TABLE games (
    room         TEXT    NOT NULL,
    round        INTEGER NOT NULL,
    last_seq     INTEGER NOT NULL, -- the room's version after the game's last event
    after_seq    INTEGER NOT NULL, -- the room's version before the game's first event
    table_number INTEGER NOT NULL,
    number       INTEGER NOT NULL, -- the game's place among its table's games
    setter       INTEGER NOT NULL, -- the seat that set when the game started
    milliseconds INTEGER NOT NULL, -- how long the game's last step took
    parts        TEXT    NOT NULL, -- JSON
    nudges       TEXT    NOT NULL, -- JSON
    PRIMARY KEY (room, round, last_seq)
) STRICT, WITHOUT ROWID;

-- The deals of teams that have scored, and have since been replaced.
CREATE TABLE line_ups (
    room        TEXT    NOT NULL,
    first_round INTEGER NOT NULL,
    last_round  INTEGER NOT NULL,
    teams       TEXT    NOT NULL, -- JSON
    PRIMARY KEY (room, first_round)
) STRICT, WITHOUT ROWID;
