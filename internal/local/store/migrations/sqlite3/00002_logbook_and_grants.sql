-- +goose Up
-- Each change to an account raises its revision, so a client can say "write only if nothing changed since I read".
ALTER TABLE users ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN revised_by TEXT NOT NULL DEFAULT ''; -- the key of that change, if it had one

-- A listing gives its total without counting a long log. Triggers keep the count right, also beside a process of an older version.
ALTER TABLE cars ADD COLUMN expense_count INTEGER NOT NULL DEFAULT 0;
UPDATE cars SET expense_count = (SELECT COUNT(*) FROM expenses WHERE car_id = cars.id);

-- +goose StatementBegin
CREATE TRIGGER count_added_expense AFTER INSERT ON expenses BEGIN
    UPDATE cars SET expense_count = expense_count + 1 WHERE id = NEW.car_id;
END;
CREATE TRIGGER count_deleted_expense AFTER DELETE ON expenses BEGIN
    UPDATE cars SET expense_count = expense_count - 1 WHERE id = OLD.car_id;
END;
CREATE TRIGGER count_moved_expense AFTER UPDATE OF car_id ON expenses WHEN NEW.car_id <> OLD.car_id BEGIN
    UPDATE cars SET expense_count = expense_count - 1 WHERE id = OLD.car_id;
    UPDATE cars SET expense_count = expense_count + 1 WHERE id = NEW.car_id;
END;
-- +goose StatementEnd

-- The logbook. What it adds to one of QAuto's records is JSON in details, or '' for nothing. No query looks inside.
ALTER TABLE users ADD COLUMN volume_unit TEXT NOT NULL DEFAULT '';
ALTER TABLE cars ADD COLUMN details TEXT NOT NULL DEFAULT '';
ALTER TABLE expenses ADD COLUMN details TEXT NOT NULL DEFAULT '';

-- Two tanks can be filled at one reading, and a fill with no reading has mileage 0, so this index is no longer unique.
DROP INDEX expenses_by_car;
CREATE INDEX expenses_by_car ON expenses (car_id, reported_at, mileage);

CREATE TABLE costs (
    id                 INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id            INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    car_id             INTEGER NOT NULL REFERENCES cars ON DELETE CASCADE,
    paid_on            TEXT NOT NULL,
    category           TEXT NOT NULL,
    amount_thousandths INTEGER NOT NULL,
    mileage            INTEGER NOT NULL, -- 0 for no reading
    title              TEXT NOT NULL,
    place              TEXT NOT NULL,
    note               TEXT NOT NULL,
    foreign_bill       TEXT NOT NULL -- JSON, or ''
);
CREATE INDEX costs_by_user ON costs (user_id, id);
CREATE INDEX costs_by_car ON costs (car_id, mileage);

CREATE TABLE reminders (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id        INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    car_id         INTEGER NOT NULL REFERENCES cars ON DELETE CASCADE,
    title          TEXT NOT NULL,
    every_distance INTEGER NOT NULL, -- 0 or '' in these four is no limit
    every_months   INTEGER NOT NULL,
    due_mileage    INTEGER NOT NULL,
    due_date       TEXT NOT NULL,
    set_on         TEXT NOT NULL,
    set_at_mileage INTEGER NOT NULL,
    set_after_cost INTEGER NOT NULL, -- the latest cost with its title at that time, or 0
    done_mileage   INTEGER NOT NULL -- the car's mileage when such a cost was last logged with no reading, or 0
);
CREATE INDEX reminders_by_user ON reminders (user_id, id);
CREATE INDEX reminders_by_car ON reminders (car_id);

-- What undo needs. Each request of a change has a row, with the records before and after it as JSON.
CREATE TABLE changes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    change_key TEXT NOT NULL,
    tool       TEXT NOT NULL,
    made_at    INTEGER NOT NULL, -- Unix seconds
    edits      TEXT NOT NULL
);
CREATE INDEX changes_by_user ON changes (user_id, id);

-- A grant is one app's access to one account, given on the OAuth page. No token is stored.
CREATE TABLE grants (
    id         TEXT PRIMARY KEY,
    -- On the local garage a grant has a session of its own, so whatever ends sessions ends grants. NULL for a remote QAuto.
    sid_hash   TEXT UNIQUE REFERENCES sessions ON DELETE CASCADE,
    account    TEXT NOT NULL, -- the email, in lower case
    app        TEXT NOT NULL,
    secrets    TEXT NOT NULL, -- encrypted with a key that only the tokens hold
    generation INTEGER NOT NULL,
    retired    TEXT NOT NULL, -- a JSON list of times
    expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX grants_by_account ON grants (account, expires_at);
CREATE INDEX grants_by_expiry ON grants (expires_at);

-- For the list of users. Unix seconds, or 0 if it has not signed in since this column came.
ALTER TABLE users ADD COLUMN signed_in_at INTEGER NOT NULL DEFAULT 0;
