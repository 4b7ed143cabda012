-- +goose Up
-- A process of format 2 that is still running must not write. It sets one of two columns with every change and every
-- sign-in, so their values move to new columns, and setting the old ones fails.
ALTER TABLE users ADD COLUMN revision_key TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN last_sign_in INTEGER NOT NULL DEFAULT 0;
UPDATE users SET revision_key = revised_by, last_sign_in = signed_in_at;
-- +goose StatementBegin
CREATE TRIGGER stop_format_2 BEFORE UPDATE OF revised_by, signed_in_at ON users BEGIN
    SELECT RAISE(ABORT, 'a newer qauto-mcp has upgraded this garage; restart with that release');
END;
-- +goose StatementEnd

ALTER TABLE users ADD COLUMN time_zone TEXT NOT NULL DEFAULT ''; -- '' is the server's
ALTER TABLE users ADD COLUMN currency_is_default INTEGER NOT NULL DEFAULT 1; -- nobody has named it yet
UPDATE users SET currency_is_default = (currency = 'usd');

-- What undo needs, now with one row for each change.
CREATE TABLE undo_log (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    change_key TEXT NOT NULL,
    tool       TEXT NOT NULL,
    made_at    INTEGER NOT NULL, -- Unix seconds
    origin     TEXT NOT NULL, -- for an undo, the key of the first change of its chain; otherwise ''
    reverts    INTEGER NOT NULL, -- whether that first change is taken back after this one
    log_start  INTEGER NOT NULL, -- the bytes of all of the account's edits before these
    edits      TEXT NOT NULL -- one JSON object for each request, with the records before and after it
);
INSERT INTO undo_log (user_id, change_key, tool, made_at, origin, reverts, log_start, edits)
SELECT user_id, change_key, MAX(tool), MAX(made_at), '', FALSE,
    SUM(SUM(octet_length(edits))) OVER (PARTITION BY user_id ORDER BY MAX(id)) - SUM(octet_length(edits)),
    string_agg(edits, '' ORDER BY id)
FROM changes GROUP BY user_id, change_key ORDER BY MAX(id);
DROP TABLE changes;
ALTER TABLE undo_log RENAME TO changes;
CREATE INDEX changes_by_user ON changes (user_id, id);
CREATE UNIQUE INDEX changes_by_key ON changes (user_id, change_key);
CREATE INDEX changes_by_origin ON changes (user_id, origin, id) WHERE origin <> '';

-- The rows of files that were imported into a car. A row outlives its record, so that it is not imported again.
CREATE TABLE imported_rows (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id   INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    car_id    INTEGER NOT NULL REFERENCES cars ON DELETE CASCADE,
    row_key   TEXT NOT NULL,
    record_id INTEGER NOT NULL
);
CREATE INDEX imported_rows_by_user ON imported_rows (user_id, id);
CREATE INDEX imported_rows_by_car ON imported_rows (car_id);
