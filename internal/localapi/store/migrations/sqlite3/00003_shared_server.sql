-- +goose Up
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
