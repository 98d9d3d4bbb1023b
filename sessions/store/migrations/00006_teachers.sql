-- +goose Up

-- A class is a room that has a class list. It is kept for longer than other rooms.
ALTER TABLE rooms ADD COLUMN class INTEGER NOT NULL DEFAULT 0;
UPDATE rooms SET class = EXISTS (SELECT 1 FROM events WHERE room = id AND round = 0 AND kind = 'enlisted') WHERE NOT solo;

-- Teachers' accounts. Erasing writes this table afresh, as it does the keys.
CREATE TABLE teachers (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    username    TEXT    NOT NULL UNIQUE,
    passphrase  BLOB    NOT NULL,           -- a salt, and then the Argon2id hash
    reset       TEXT    NOT NULL DEFAULT '', -- the hash of the code that sets a new passphrase, if any
    reset_until INTEGER NOT NULL DEFAULT 0   -- Unix milliseconds
) STRICT;

-- A sign-in that has ended is kept for a while, since it shows that its browser is the teacher's.
CREATE TABLE sign_ins (
    token   TEXT PRIMARY KEY,  -- the hash of the sign-in's token
    teacher INTEGER NOT NULL,
    browser TEXT    NOT NULL,  -- the hash of the browser's own token, or ''
    until   INTEGER NOT NULL   -- Unix milliseconds
) STRICT, WITHOUT ROWID;

CREATE INDEX sign_ins_by_teacher ON sign_ins (teacher);

CREATE TABLE room_teachers (
    room    TEXT    NOT NULL,
    teacher INTEGER NOT NULL,
    PRIMARY KEY (room, teacher)
) STRICT, WITHOUT ROWID;

CREATE INDEX room_teachers_by_teacher ON room_teachers (teacher);

ALTER TABLE rooms ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;

-- Homework can be set for some seats, as JSON, or NULL for all. A round that gives an earlier
-- one again has that round's number, and any other has 0.
ALTER TABLE rounds ADD COLUMN set_for TEXT;
ALTER TABLE rounds ADD COLUMN catches_up INTEGER NOT NULL DEFAULT 0;

-- Each row exchanges what two seats had played in a round. Events, games and lines stay as they were played.
CREATE TABLE mends (
    room      TEXT    NOT NULL,
    after_seq INTEGER NOT NULL, -- the room's version before the mend
    place     INTEGER NOT NULL, -- among the mends of that version
    round     INTEGER NOT NULL,
    seat_a    INTEGER NOT NULL,
    seat_b    INTEGER NOT NULL,
    open      INTEGER NOT NULL, -- the round was still being played
    PRIMARY KEY (room, after_seq, place)
) STRICT, WITHOUT ROWID;
