-- +goose Up

-- What deleting rooms has left to do, which must outlast a restart.
CREATE TABLE chores (
    id   INTEGER PRIMARY KEY,
    kind TEXT    NOT NULL, -- 'erase' after a deletion; 'warned' of rooms long overdue
    at   INTEGER NOT NULL  -- Unix milliseconds
) STRICT;
