BEGIN;

-- A tournament's row outlives its game, for its standings. outcome is NULL while it runs.
CREATE TABLE tournaments (
    guild_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game_id    INTEGER NOT NULL,
    name       TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    lobby_id   INTEGER,
    outcome    TEXT,
    announced  INTEGER NOT NULL DEFAULT 0, -- whether its channel has been told the outcome
    PRIMARY KEY (guild_id, game_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX tournaments_open ON tournaments (guild_id, game_id) WHERE NOT announced;

CREATE TABLE tournament_places (
    guild_id INTEGER NOT NULL,
    game_id  INTEGER NOT NULL,
    member   INTEGER NOT NULL,
    place    INTEGER NOT NULL,
    prize    INTEGER NOT NULL,
    named    INTEGER NOT NULL, -- 0 for a deletion of data, which can end a game before it is done
    PRIMARY KEY (guild_id, game_id, member),
    FOREIGN KEY (guild_id, game_id) REFERENCES tournaments ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

PRAGMA user_version = 4;
COMMIT;
