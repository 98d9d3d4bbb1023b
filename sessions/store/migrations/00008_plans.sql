-- +goose Up

-- A teacher's plans are sealed under a key of the teacher's own, since a note can name a pupil.
ALTER TABLE teachers ADD COLUMN key BLOB NOT NULL DEFAULT x'';
UPDATE teachers SET key = randomblob(16);

CREATE TABLE plans (
    id       TEXT PRIMARY KEY,
    teacher  INTEGER NOT NULL,
    revision INTEGER NOT NULL, -- from 1
    plan     BLOB    NOT NULL  -- JSON, sealed
) STRICT;

CREATE INDEX plans_by_teacher ON plans (teacher);
