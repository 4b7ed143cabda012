-- +goose Up
-- AUTOINCREMENT keeps the id of a deleted row from being used again.
CREATE TABLE users (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    email          TEXT UNIQUE, -- in lower case; NULL for the built-in owner
    password_hash  TEXT NOT NULL,
    name           TEXT NOT NULL,
    last_name      TEXT NOT NULL,
    date_birth     TEXT NOT NULL DEFAULT '',
    country        TEXT NOT NULL DEFAULT '',
    currency       TEXT NOT NULL DEFAULT 'usd',
    distance_units TEXT NOT NULL DEFAULT 'km'
);
INSERT INTO users (password_hash, name, last_name) VALUES ('', 'Local', 'Owner');

CREATE TABLE sessions (
    sid_hash   TEXT PRIMARY KEY,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at INTEGER NOT NULL -- Unix seconds
) WITHOUT ROWID;
CREATE INDEX sessions_by_user ON sessions (user_id);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

CREATE TABLE cars (
    id                 INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id            INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    brand_id           INTEGER NOT NULL, -- 0 for a custom car, as is model_id
    model_id           INTEGER NOT NULL,
    brand              TEXT NOT NULL,
    model              TEXT NOT NULL,
    logo               TEXT NOT NULL,
    initial_mileage    INTEGER NOT NULL,
    entered_mileage    INTEGER NOT NULL,
    mileage            INTEGER NOT NULL, -- the higher of entered_mileage and the highest fill
    created_at         TEXT NOT NULL,
    updated_mileage_at TEXT NOT NULL
);
CREATE INDEX cars_by_user ON cars (user_id, id);
-- Ids start at 1001, so that none looks like a model: BMW has a "3" and Porsche a "911".
INSERT INTO sqlite_sequence (name, seq) VALUES ('cars', 1000);

CREATE TABLE expenses (
    id                     INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id                INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    car_id                 INTEGER NOT NULL REFERENCES cars ON DELETE CASCADE,
    reported_at            TEXT NOT NULL,
    mileage                INTEGER NOT NULL,
    liters_thousandths     INTEGER NOT NULL,
    total_cost_thousandths INTEGER NOT NULL
);
CREATE UNIQUE INDEX expenses_by_car ON expenses (car_id, reported_at, mileage);
CREATE INDEX expenses_by_user ON expenses (user_id, reported_at, mileage, id);
