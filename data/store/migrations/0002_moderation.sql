BEGIN;

CREATE TABLE cases (
    guild_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    at         REAL NOT NULL,
    act        TEXT NOT NULL,
    host       INTEGER NOT NULL,
    target     INTEGER,
    channel_id INTEGER,
    detail     TEXT NOT NULL,
    reason     TEXT NOT NULL,
    PRIMARY KEY (guild_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX cases_by_target ON cases (guild_id, target, number) WHERE target IS NOT NULL;

-- By Discord id, not by member, so that a ban outlives the deletion of its subject's data.
CREATE TABLE bans (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    until    REAL,
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;

PRAGMA user_version = 2;
COMMIT;
