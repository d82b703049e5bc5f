BEGIN;

-- How far the watch for dumping has got. A server without a row has all its hands ahead of it.
CREATE TABLE backlogs (
    guild_id  INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    version   INTEGER NOT NULL, -- goes up with every change to this row or to the tallies
    unwatched TEXT NOT NULL,    -- ranges of hands' numbers, as hands do not finish in order
    last_old  INTEGER NOT NULL  -- hands up to this one are added up, but not judged
) STRICT;
INSERT INTO backlogs SELECT guild_id, 0, '[[1,4611686018427387904]]',
    coalesce((SELECT max(number) FROM hands WHERE guild_id = s.guild_id), 0)
FROM servers s;

-- Tallies come from folded cards, so they are never shown.
CREATE TABLE player_tallies (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member   INTEGER NOT NULL,
    tally    TEXT NOT NULL,
    PRIMARY KEY (guild_id, member)
) STRICT, WITHOUT ROWID;

-- So that regulars are not taken for new wallets.
INSERT INTO player_tallies SELECT guild_id, member, json_object('hands', sum(hands))
FROM standings WHERE period IN (0, ~0) AND game = 0 GROUP BY guild_id, member;

CREATE TABLE pair_tallies (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    giver    INTEGER NOT NULL,
    taker    INTEGER NOT NULL,
    tally    TEXT NOT NULL,
    PRIMARY KEY (guild_id, giver, taker)
) STRICT, WITHOUT ROWID;

-- A tournament stack that was folded to this member, and that a second would make a flag.
CREATE TABLE surrenders (
    guild_id  INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    taker     INTEGER NOT NULL,
    surrender TEXT NOT NULL,
    PRIMARY KEY (guild_id, taker)
) STRICT, WITHOUT ROWID;

-- What a member has won from another, less what they have lost to them.
CREATE TABLE dealings (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member   INTEGER NOT NULL,
    other    INTEGER NOT NULL,
    net      INTEGER NOT NULL,
    PRIMARY KEY (guild_id, member, other)
) STRICT, WITHOUT ROWID;

CREATE TABLE biggest_hands (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member   INTEGER NOT NULL,
    hands    TEXT NOT NULL,
    PRIMARY KEY (guild_id, member)
) STRICT, WITHOUT ROWID;

CREATE TABLE flags (
    guild_id    INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    at          REAL NOT NULL,
    taker       INTEGER NOT NULL,
    finding     TEXT NOT NULL,
    told        INTEGER NOT NULL DEFAULT 0,
    outcome     TEXT NOT NULL DEFAULT 'open' CHECK (outcome IN ('open', 'struck', 'dismissed')),
    case_number INTEGER NOT NULL DEFAULT 0, -- the case that settled it
    PRIMARY KEY (guild_id, number)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX flags_open ON flags (guild_id, taker) WHERE outcome = 'open';

PRAGMA user_version = 9;
COMMIT;
