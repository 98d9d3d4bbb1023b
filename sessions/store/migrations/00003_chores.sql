-- +goose Up

-- When a room's homework is due, in Unix milliseconds, or 0. It repeats what the
-- log says. The room counts as used until then.
ALTER TABLE rooms ADD COLUMN due INTEGER NOT NULL DEFAULT 0;

-- What deleting rooms has left to do, which must outlast a restart.
CREATE TABLE chores (
    id   INTEGER PRIMARY KEY,
    kind TEXT    NOT NULL, -- 'erase' after a deletion; 'warned' of rooms long overdue
    at   INTEGER NOT NULL  -- Unix milliseconds
) STRICT;
