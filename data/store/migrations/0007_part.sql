BEGIN;

-- Private messages that a restart must keep true. A row goes when its token dies.
CREATE TABLE panels (
    guild_id   INTEGER NOT NULL,
    game_id    INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    token      TEXT NOT NULL,
    received   REAL NOT NULL,
    is_menu    INTEGER NOT NULL,
    hand       INTEGER NOT NULL,
    turn       INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game_id, message_id),
    FOREIGN KEY (guild_id, game_id) REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- JSON: the notices under a table that are taken down once they stop being true.
ALTER TABLE screens ADD COLUMN asides TEXT NOT NULL DEFAULT '[]';

PRAGMA user_version = 7;
COMMIT;
