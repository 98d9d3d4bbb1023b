-- +goose Up

-- A cup's bracket, and the names of a line-up's teams, are JSON that is sealed with the room's key,
-- since the host has typed those names. Each is NULL where there is none.
ALTER TABLE rounds ADD COLUMN bracket BLOB;
ALTER TABLE line_ups ADD COLUMN names BLOB;
