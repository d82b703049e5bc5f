BEGIN;

-- Games whose hands came back with a copy of the database, until those hands are voided.
CREATE TABLE restored_games (
    guild_id INTEGER NOT NULL,
    game_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game_id),
    FOREIGN KEY (guild_id, game_id) REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- People whom such a game names, though they have deleted their data since the copy was made.
CREATE TABLE restored_people (
    guild_id INTEGER NOT NULL,
    game_id  INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game_id, user_id),
    FOREIGN KEY (guild_id, game_id) REFERENCES restored_games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- About the file as a whole: the one table without a guild_id.
CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value ANY NOT NULL
) STRICT, WITHOUT ROWID;

PRAGMA user_version = 7;
COMMIT;
