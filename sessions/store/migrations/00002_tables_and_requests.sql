-- +goose Up

-- The table of its round that a game's event belongs to. 0 is the whole class's.
ALTER TABLE events ADD COLUMN table_number INTEGER NOT NULL DEFAULT 0;

-- The hash of the key that its request came with, or 0. By this a request that
-- is sent again is known, even after a crash.
ALTER TABLE events ADD COLUMN request INTEGER NOT NULL DEFAULT 0;
