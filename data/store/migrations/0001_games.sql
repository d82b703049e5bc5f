BEGIN;

-- guild_id leads every key, and deleting a server's row deletes all that it owns.
CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    settings   TEXT NOT NULL DEFAULT '{}',
    removed_at REAL
) STRICT;

-- The only place outside a running game and a ban where a Discord id or a name is kept.
CREATE TABLE members (
    guild_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member     INTEGER NOT NULL,
    user_id    INTEGER,
    name       TEXT NOT NULL,
    username   TEXT NOT NULL,
    wants_dms  INTEGER NOT NULL DEFAULT 1,
    dm_channel INTEGER,
    PRIMARY KEY (guild_id, member),
    UNIQUE (guild_id, user_id)
) STRICT, WITHOUT ROWID;

-- number is 0 for the issuer, a member for a wallet and a game_id for a game.
CREATE TABLE accounts (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind     TEXT NOT NULL CHECK (kind IN ('issuer', 'wallet', 'game')),
    number   INTEGER NOT NULL,
    balance  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, kind, number),
    CONSTRAINT overdrawn CHECK (balance >= 0 OR kind = 'issuer')
) STRICT, WITHOUT ROWID;

-- Every transfer has a wallet on one side. The other is a game or, for game_id 0, the issuer.
CREATE TABLE ledger (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    entry    INTEGER NOT NULL,
    key      TEXT NOT NULL,
    at       REAL NOT NULL,
    member   INTEGER NOT NULL,
    game_id  INTEGER NOT NULL,
    chips    INTEGER NOT NULL CHECK (chips != 0), -- into the wallet
    reason   TEXT NOT NULL,
    PRIMARY KEY (guild_id, entry),
    UNIQUE (guild_id, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX ledger_by_member ON ledger (guild_id, member, entry);
CREATE INDEX ledger_by_game ON ledger (guild_id, game_id) WHERE game_id != 0;

CREATE TRIGGER ledger_moves_chips AFTER INSERT ON ledger BEGIN
    INSERT INTO accounts VALUES
        (NEW.guild_id, 'wallet', NEW.member, 0),
        (NEW.guild_id, iif(NEW.game_id, 'game', 'issuer'), NEW.game_id, 0)
    ON CONFLICT DO NOTHING;
    UPDATE accounts SET balance = balance + NEW.chips
    WHERE guild_id = NEW.guild_id AND kind = 'wallet' AND number = NEW.member;
    UPDATE accounts SET balance = balance - NEW.chips
    WHERE guild_id = NEW.guild_id AND kind = iif(NEW.game_id, 'game', 'issuer')
        AND number = NEW.game_id;
END;

CREATE TRIGGER ledger_is_immutable BEFORE UPDATE ON ledger BEGIN
    SELECT RAISE(ABORT, 'the ledger is immutable');
END;

-- removed_at is 0 once a server's purge has begun.
CREATE TRIGGER ledger_goes_only_with_its_server BEFORE DELETE ON ledger
WHEN EXISTS (SELECT 1 FROM servers WHERE guild_id = OLD.guild_id AND removed_at IS NOT 0) BEGIN
    SELECT RAISE(ABORT, 'the ledger is immutable');
END;

-- A running game: its state without its tables here, and a row for each table.
CREATE TABLE games (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game_id  INTEGER NOT NULL,
    format   INTEGER NOT NULL,
    version  INTEGER NOT NULL,
    saved_at REAL NOT NULL,
    state    TEXT NOT NULL,
    PRIMARY KEY (guild_id, game_id)
) STRICT;

CREATE TABLE game_tables (
    guild_id   INTEGER NOT NULL,
    game_id    INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    version    INTEGER NOT NULL,
    saved_at   REAL NOT NULL,
    state      TEXT NOT NULL,
    PRIMARY KEY (guild_id, game_id, number),
    FOREIGN KEY (guild_id, game_id) REFERENCES games ON DELETE CASCADE
) STRICT;

-- Whose chips a game holds. Kept apart from the state, so that a corrupt game can be refunded.
CREATE TABLE holdings (
    guild_id INTEGER NOT NULL,
    game_id  INTEGER NOT NULL,
    member   INTEGER NOT NULL,
    chips    INTEGER NOT NULL CHECK (chips > 0),
    PRIMARY KEY (guild_id, game_id, member),
    FOREIGN KEY (guild_id, game_id) REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX holdings_by_member ON holdings (guild_id, member);

-- The channel in which a game was opened: where one that has lost its tables' rows is voided.
CREATE TABLE game_homes (
    guild_id   INTEGER NOT NULL,
    game_id    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game_id),
    FOREIGN KEY (guild_id, game_id) REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- The public message that shows a table, and the hand that it is for (0 before the first).
CREATE TABLE screens (
    guild_id   INTEGER NOT NULL,
    game_id    INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    hand       INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    ping_id    INTEGER,
    PRIMARY KEY (guild_id, game_id, number),
    FOREIGN KEY (guild_id, game_id) REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE hands (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    game_id  INTEGER NOT NULL,
    play     TEXT NOT NULL CHECK (play IN ('ring', 'practice', 'tournament')),
    ended_at REAL NOT NULL,
    day      TEXT,    -- The server's date, and the season (0 for none) that the hand counts in.
    season   INTEGER, -- Both are NULL for a hand that does not count.
    format   INTEGER NOT NULL,
    record   TEXT NOT NULL,
    PRIMARY KEY (guild_id, number)
) STRICT;

CREATE TABLE hand_players (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member   INTEGER NOT NULL,
    hand     INTEGER NOT NULL,
    net      INTEGER NOT NULL,
    luck     INTEGER, -- Hundredths of a chip won beyond all-in equity; NULL if it does not count.
    PRIMARY KEY (guild_id, member, hand)
) STRICT, WITHOUT ROWID;

PRAGMA application_id = 1330463048; -- "OMAH"
PRAGMA user_version = 1;
COMMIT;
