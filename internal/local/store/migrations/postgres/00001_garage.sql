-- +goose Up
-- The tables of ../sqlite3, where the columns are explained, in PostgreSQL's types.
CREATE TABLE users (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    email          text COLLATE "C" UNIQUE,
    password_hash  text NOT NULL,
    name           text NOT NULL,
    last_name      text NOT NULL,
    date_birth     text NOT NULL DEFAULT '',
    country        text NOT NULL DEFAULT '',
    currency       text NOT NULL DEFAULT 'usd',
    distance_units text NOT NULL DEFAULT 'km'
);
INSERT INTO users (password_hash, name, last_name) VALUES ('', 'Local', 'Owner');

CREATE TABLE sessions (
    sid_hash   text COLLATE "C" PRIMARY KEY,
    user_id    bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at bigint NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

CREATE TABLE cars (
    id                 bigint GENERATED ALWAYS AS IDENTITY (START WITH 1001) PRIMARY KEY,
    user_id            bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    brand_id           bigint NOT NULL,
    model_id           bigint NOT NULL,
    brand              text NOT NULL,
    model              text NOT NULL,
    logo               text NOT NULL,
    initial_mileage    integer NOT NULL,
    entered_mileage    integer NOT NULL,
    mileage            integer NOT NULL,
    created_at         text NOT NULL,
    updated_mileage_at text NOT NULL
);
CREATE INDEX cars_by_user ON cars (user_id, id);

CREATE TABLE expenses (
    id                     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id                bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    car_id                 bigint NOT NULL REFERENCES cars ON DELETE CASCADE,
    reported_at            text COLLATE "C" NOT NULL,
    mileage                integer NOT NULL,
    liters_thousandths     bigint NOT NULL,
    total_cost_thousandths bigint NOT NULL
);
CREATE UNIQUE INDEX expenses_by_car ON expenses (car_id, reported_at, mileage);
CREATE INDEX expenses_by_user ON expenses (user_id, reported_at, mileage, id);
