BEGIN;

CREATE TABLE seasons (
    guild_id    INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    name        TEXT NOT NULL,
    best_nights INTEGER NOT NULL CHECK (best_nights > 0),
    started_at  REAL NOT NULL,
    ended_at    REAL,
    PRIMARY KEY (guild_id, number)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX seasons_running ON seasons (guild_id) WHERE ended_at IS NULL;

CREATE TABLE podiums (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    season   INTEGER NOT NULL,
    metric   TEXT NOT NULL,
    member   INTEGER NOT NULL,
    rank     INTEGER NOT NULL,
    score    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, metric, member)
) STRICT, WITHOUT ROWID;

CREATE TABLE strikes (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member   INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    PRIMARY KEY (guild_id, member, season)
) STRICT, WITHOUT ROWID;

-- Running totals of ring hands. data/periods.py explains `period`; `game` is 0 for all games.
CREATE TABLE standings (
    guild_id      INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member        INTEGER NOT NULL,
    period        INTEGER NOT NULL,
    game          INTEGER NOT NULL,
    hands         INTEGER NOT NULL,
    net           INTEGER NOT NULL,
    blinds        INTEGER NOT NULL,
    chances       INTEGER NOT NULL,
    entered       INTEGER NOT NULL,
    raised        INTEGER NOT NULL,
    showdowns     INTEGER NOT NULL,
    showdowns_won INTEGER NOT NULL,
    quarters      INTEGER NOT NULL,
    scoops        INTEGER NOT NULL,
    pot           INTEGER NOT NULL,
    best          INTEGER NOT NULL,
    -- Tenths of a big blind per 100 hands, as it is shown, so that what looks tied is tied.
    -- Not a generated column, as SQLite would then visit every row to count along its index.
    rate          INTEGER,
    PRIMARY KEY (guild_id, member, period, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_net ON standings (guild_id, period, game, net DESC);
CREATE INDEX standings_by_hands ON standings (guild_id, period, game, hands DESC);
CREATE INDEX standings_by_rate ON standings (guild_id, period, game, rate DESC) WHERE rate IS NOT NULL;
CREATE INDEX standings_by_pot ON standings (guild_id, period, game, pot DESC);
CREATE INDEX standings_by_scoops ON standings (guild_id, period, game, scoops DESC);

-- A player's finish in a tournament. season is 0 outside any.
CREATE TABLE nights (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member   INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    game_id  INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    place    INTEGER NOT NULL,
    field    INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    PRIMARY KEY (guild_id, member, season, game_id)
) STRICT, WITHOUT ROWID;

-- The points of each player's best nights, and how many nights they played.
CREATE TABLE league (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member   INTEGER NOT NULL,
    period   INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    nights   INTEGER NOT NULL,
    PRIMARY KEY (guild_id, member, period)
) STRICT, WITHOUT ROWID;
CREATE INDEX league_by_points ON league (guild_id, period, points DESC);

-- Ring games that held chips when wallets were reset. What they pay out returns to the issuer.
CREATE TABLE expired_games (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game_id),
    FOREIGN KEY (guild_id, game_id) REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

PRAGMA user_version = 3;
COMMIT;
