-- +goose Up

-- What the reviews made of each finished round, so that a term's are not worked out
-- again. Any row can be dropped, and a change in how skill is judged must drop them all.
CREATE TABLE skills (
    room  TEXT    NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    round INTEGER NOT NULL,
    data  TEXT    NOT NULL, -- JSON, by seat
    PRIMARY KEY (room, round)
) STRICT, WITHOUT ROWID;
