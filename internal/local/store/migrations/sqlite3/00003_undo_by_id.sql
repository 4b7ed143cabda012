-- +goose Up
-- A process of format 2 that is still running must not write. Each of its transactions writes to one of these three
-- tables. So they get new names, and the old names become views that refuse a write and say why.
ALTER TABLE users RENAME TO user_accounts;
ALTER TABLE sessions RENAME TO user_sessions;
ALTER TABLE grants RENAME TO app_grants;
CREATE VIEW users AS SELECT * FROM user_accounts;
CREATE VIEW sessions AS SELECT * FROM user_sessions;
CREATE VIEW grants AS SELECT * FROM app_grants;
-- +goose StatementBegin
CREATE TRIGGER stop_insert_users INSTEAD OF INSERT ON users BEGIN SELECT RAISE(ABORT, 'a newer qauto-mcp has upgraded this garage; restart with that release'); END;
CREATE TRIGGER stop_update_users INSTEAD OF UPDATE ON users BEGIN SELECT RAISE(ABORT, 'a newer qauto-mcp has upgraded this garage; restart with that release'); END;
CREATE TRIGGER stop_delete_users INSTEAD OF DELETE ON users BEGIN SELECT RAISE(ABORT, 'a newer qauto-mcp has upgraded this garage; restart with that release'); END;
CREATE TRIGGER stop_insert_sessions INSTEAD OF INSERT ON sessions BEGIN SELECT RAISE(ABORT, 'a newer qauto-mcp has upgraded this garage; restart with that release'); END;
CREATE TRIGGER stop_update_sessions INSTEAD OF UPDATE ON sessions BEGIN SELECT RAISE(ABORT, 'a newer qauto-mcp has upgraded this garage; restart with that release'); END;
CREATE TRIGGER stop_delete_sessions INSTEAD OF DELETE ON sessions BEGIN SELECT RAISE(ABORT, 'a newer qauto-mcp has upgraded this garage; restart with that release'); END;
CREATE TRIGGER stop_insert_grants INSTEAD OF INSERT ON grants BEGIN SELECT RAISE(ABORT, 'a newer qauto-mcp has upgraded this garage; restart with that release'); END;
CREATE TRIGGER stop_update_grants INSTEAD OF UPDATE ON grants BEGIN SELECT RAISE(ABORT, 'a newer qauto-mcp has upgraded this garage; restart with that release'); END;
CREATE TRIGGER stop_delete_grants INSTEAD OF DELETE ON grants BEGIN SELECT RAISE(ABORT, 'a newer qauto-mcp has upgraded this garage; restart with that release'); END;
-- +goose StatementEnd

-- A restore finds an account in another copy of the garage by its identity, because ids repeat in every garage.
-- A new account gets a random one. An older account gets the salt of its password, which an older backup has too.
ALTER TABLE user_accounts ADD COLUMN identity TEXT NOT NULL DEFAULT '';
UPDATE user_accounts SET identity = COALESCE(NULLIF(substr(password_hash, 1, 29), ''), hex(randomblob(16)));
ALTER TABLE user_accounts ADD COLUMN credentials_changed_at INTEGER NOT NULL DEFAULT 0; -- Unix microseconds

ALTER TABLE user_accounts ADD COLUMN time_zone TEXT NOT NULL DEFAULT ''; -- '' is the server's
ALTER TABLE user_accounts ADD COLUMN currency_is_default INTEGER NOT NULL DEFAULT 1; -- nobody has named it yet
UPDATE user_accounts SET currency_is_default = (currency = 'usd');

-- What undo needs, now with one row for each change.
CREATE TABLE undo_log (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL REFERENCES user_accounts ON DELETE CASCADE,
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
    user_id   INTEGER NOT NULL REFERENCES user_accounts ON DELETE CASCADE,
    car_id    INTEGER NOT NULL REFERENCES cars ON DELETE CASCADE,
    row_key   TEXT NOT NULL,
    kind      TEXT NOT NULL,
    record_id INTEGER NOT NULL
);
CREATE INDEX imported_rows_by_user ON imported_rows (user_id, id);
CREATE INDEX imported_rows_by_car ON imported_rows (car_id);

-- Deleted bytes stay in the file until it is written anew. A row here says that this is due, also after a crash.
CREATE TABLE erasures (id INTEGER PRIMARY KEY AUTOINCREMENT);
-- An older format may have left deleted accounts behind, if there ever was more than the built-in owner.
INSERT INTO erasures SELECT NULL FROM sqlite_sequence WHERE name = 'user_accounts' AND seq > 1;
-- +goose StatementBegin
CREATE TRIGGER erase_account AFTER DELETE ON user_accounts BEGIN
    INSERT INTO erasures VALUES (NULL);
END;
-- Of an account on a remote QAuto, only a grant has the email.
CREATE TRIGGER erase_remote_account AFTER DELETE ON app_grants WHEN OLD.sid_hash IS NULL BEGIN
    INSERT INTO erasures VALUES (NULL);
END;
-- +goose StatementEnd

-- Costs are listed by day, and counted as expenses are.
CREATE INDEX costs_by_car_and_day ON costs (car_id, paid_on, id);
CREATE INDEX costs_by_user_and_day ON costs (user_id, paid_on, id);
CREATE INDEX costs_by_car_and_category ON costs (car_id, category, paid_on, id);
CREATE INDEX costs_by_user_and_category ON costs (user_id, category, paid_on, id);
ALTER TABLE cars ADD COLUMN cost_count INTEGER NOT NULL DEFAULT 0;
UPDATE cars SET cost_count = (SELECT COUNT(*) FROM costs WHERE car_id = cars.id);
-- +goose StatementBegin
CREATE TRIGGER count_added_cost AFTER INSERT ON costs BEGIN
    UPDATE cars SET cost_count = cost_count + 1 WHERE id = NEW.car_id;
END;
CREATE TRIGGER count_deleted_cost AFTER DELETE ON costs BEGIN
    UPDATE cars SET cost_count = cost_count - 1 WHERE id = OLD.car_id;
END;
CREATE TRIGGER count_moved_cost AFTER UPDATE OF car_id ON costs WHEN NEW.car_id <> OLD.car_id BEGIN
    UPDATE cars SET cost_count = cost_count - 1 WHERE id = OLD.car_id;
    UPDATE cars SET cost_count = cost_count + 1 WHERE id = NEW.car_id;
END;
-- +goose StatementEnd

ALTER TABLE costs ADD COLUMN jobs TEXT NOT NULL DEFAULT ''; -- one to a line
ALTER TABLE reminders ADD COLUMN lost_mileage INTEGER NOT NULL DEFAULT 0;

-- A reminder finds its costs here, by the key of its title. SQL cannot fold the case of every alphabet, so jobs.go
-- writes the rows, also those of the costs that are there already.
CREATE TABLE cost_jobs (
    cost_id INTEGER NOT NULL REFERENCES costs ON DELETE CASCADE,
    car_id  INTEGER NOT NULL,
    paid_on TEXT NOT NULL,
    job     TEXT NOT NULL,
    PRIMARY KEY (car_id, job, paid_on, cost_id)
) WITHOUT ROWID;
CREATE INDEX cost_jobs_by_cost ON cost_jobs (cost_id);

-- A member's requests go to the owner's garage. An account is in at most one, and an owner is no member.
CREATE TABLE garage_members (
    user_id  INTEGER PRIMARY KEY REFERENCES user_accounts ON DELETE CASCADE,
    owner_id INTEGER NOT NULL REFERENCES user_accounts ON DELETE CASCADE,
    -- The garage's latest change when the member joined.
    last_change INTEGER NOT NULL
);
CREATE INDEX garage_members_by_owner ON garage_members (owner_id);
CREATE TABLE garage_invites (
    owner_id   INTEGER PRIMARY KEY REFERENCES user_accounts ON DELETE CASCADE,
    code_hash  TEXT NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL -- Unix seconds
);
-- It has no foreign key, because a change outlives the member who made it. An id is never used again.
ALTER TABLE changes ADD COLUMN made_by INTEGER NOT NULL DEFAULT 0;
UPDATE changes SET made_by = user_id;

-- A file is attached to a car, a fill or a cost. Its bytes are apart, so that no list and no undo log has to read them.
CREATE TABLE files (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL REFERENCES user_accounts ON DELETE CASCADE,
    car_id     INTEGER NOT NULL REFERENCES cars ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    record_id  INTEGER NOT NULL,
    name       TEXT NOT NULL,
    sha256     TEXT NOT NULL,
    media_type TEXT NOT NULL,
    size       INTEGER NOT NULL
);
CREATE INDEX files_by_user ON files (user_id, id);
CREATE INDEX files_by_car ON files (car_id);
CREATE INDEX files_by_record ON files (user_id, kind, record_id, id);
CREATE INDEX files_by_content ON files (user_id, sha256);

CREATE TABLE file_contents (
    user_id    INTEGER NOT NULL REFERENCES user_accounts ON DELETE CASCADE,
    sha256     TEXT NOT NULL,
    media_type TEXT NOT NULL,
    size       INTEGER NOT NULL,
    bytes      BLOB NOT NULL, -- last, so that the other columns are read without it
    PRIMARY KEY (user_id, sha256)
);

-- A hold keeps bytes that no file may have: for undo, or until an upload is attached.
CREATE TABLE content_holds (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL,
    sha256     TEXT NOT NULL,
    change_key TEXT NOT NULL, -- it lasts as long as this change is kept
    kept_until INTEGER NOT NULL, -- and at least until then, in Unix seconds
    FOREIGN KEY (user_id, sha256) REFERENCES file_contents ON DELETE CASCADE
);
CREATE INDEX content_holds_by_user ON content_holds (user_id, id);
CREATE INDEX content_holds_by_content ON content_holds (user_id, sha256);

CREATE TABLE trips (
    id                   INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id              INTEGER NOT NULL REFERENCES user_accounts ON DELETE CASCADE,
    car_id               INTEGER NOT NULL REFERENCES cars ON DELETE CASCADE,
    driven_on            TEXT NOT NULL,
    start_mileage        INTEGER NOT NULL, -- 0 in these three is not known
    mileage              INTEGER NOT NULL,
    distance_thousandths INTEGER NOT NULL,
    purpose              TEXT NOT NULL,
    route                TEXT NOT NULL,
    business             INTEGER NOT NULL
);
CREATE INDEX trips_by_user ON trips (user_id, id);
CREATE INDEX trips_by_car ON trips (car_id, mileage);
CREATE INDEX trips_by_car_and_day ON trips (car_id, driven_on, id);
CREATE INDEX trips_by_user_and_day ON trips (user_id, driven_on, id);

-- The secret of the address at which a phone reads an account's reminders.
CREATE TABLE calendars (
    user_id     INTEGER PRIMARY KEY REFERENCES user_accounts ON DELETE CASCADE,
    secret_hash TEXT NOT NULL UNIQUE
);
