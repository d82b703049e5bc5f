BEGIN;

-- Games whose hands came back with a copy of the database, until those hands are voided.
CREATE TABLE restored_games (
    guild_id  INTEGER NOT NULL,
    game_id   INTEGER NOT NULL,
    forgotten TEXT NOT NULL DEFAULT '[]', -- The users in it who have since deleted their data.
    PRIMARY KEY (guild_id, game_id),
    FOREIGN KEY (guild_id, game_id) REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- About the file as a whole: the one table without a guild_id.
CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value ANY NOT NULL
) STRICT, WITHOUT ROWID;

PRAGMA user_version = 7;
COMMIT;
