-- +goose Up

-- A round is prepared if its games started from positions. Its level is that of its made puzzles,
-- -1 for each pupil's own, or else 0.
ALTER TABLE rounds ADD COLUMN prepared INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN level INTEGER NOT NULL DEFAULT 0;

-- Skill is now 0 for random play, so every round is rated again.
UPDATE rounds SET skills = NULL;

-- The one row has the secret that each day's puzzle is drawn from.
CREATE TABLE server (secret BLOB NOT NULL) STRICT;
INSERT INTO server (secret) VALUES (randomblob(32));
