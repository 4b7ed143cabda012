-- +goose Up
-- The changes of ../sqlite3, where they are explained.
CREATE TABLE grants (
    id         text COLLATE "C" PRIMARY KEY,
    sid_hash   text COLLATE "C" UNIQUE REFERENCES sessions ON DELETE CASCADE,
    account    text COLLATE "C" NOT NULL,
    app        text NOT NULL,
    secrets    text NOT NULL,
    generation bigint NOT NULL,
    retired    text NOT NULL,
    expires_at bigint NOT NULL
);
CREATE INDEX grants_by_account ON grants (account, expires_at);
CREATE INDEX grants_by_expiry ON grants (expires_at);

ALTER TABLE users ADD COLUMN signed_in_at bigint NOT NULL DEFAULT 0;
