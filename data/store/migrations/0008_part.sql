BEGIN;

-- A strike from season 0 is from every period. So that all time (0) can be struck, a struck
-- player's totals move from -period to ~period: in two steps, or neighbours' keys would collide.
UPDATE standings SET period = period - 1000000 WHERE period < 0;
UPDATE standings SET period = period + 999999 WHERE period < 0;
UPDATE league SET period = period - 1000000 WHERE period < 0;
UPDATE league SET period = period + 999999 WHERE period < 0;

-- Of a deleted member: the last season that had ended (0 for none), up to which they keep their
-- places. NULL for deletions under earlier schemas, which left only the scores on podiums.
ALTER TABLE members ADD COLUMN last_season INTEGER;

-- Those scores go back into their seasons' standings, from which podiums are redrawn.
INSERT OR IGNORE INTO standings
SELECT guild_id, member, season, 0, max(1, (
    SELECT count(*) FROM hand_players r CROSS JOIN hands h
    WHERE r.guild_id = p.guild_id AND r.member = p.member
        AND h.guild_id = p.guild_id AND h.number = r.hand AND h.season = p.season
)), score, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL
FROM podiums p JOIN members USING (guild_id, member) WHERE user_id IS NULL AND metric = 'net';
INSERT OR IGNORE INTO league SELECT guild_id, member, season, score, 0
FROM podiums JOIN members USING (guild_id, member) WHERE user_id IS NULL AND metric = 'points';

-- Each server has its own key, so that no hash can be matched with another server's.
CREATE TABLE hash_keys (
    guild_id INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    key      BLOB NOT NULL
) STRICT;

-- What is kept for a time of each deletion, so that coming back gains nothing.
CREATE TABLE departures (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member   INTEGER NOT NULL,
    hash     BLOB NOT NULL,
    until    REAL NOT NULL,
    chips    INTEGER NOT NULL CHECK (chips >= 0),   -- waiting for their return
    awaited  INTEGER NOT NULL CHECK (awaited >= 0), -- the most that their games may add to that
    heir     INTEGER,                               -- their member number while they are back
    PRIMARY KEY (guild_id, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX departures_by_hash ON departures (guild_id, hash);
CREATE INDEX departures_by_heir ON departures (guild_id, heir) WHERE heir IS NOT NULL;

-- The totals on which somebody was behind when they deleted their data.
CREATE TABLE losses_kept (
    guild_id INTEGER NOT NULL,
    member   INTEGER NOT NULL,
    period   INTEGER NOT NULL,
    game     INTEGER NOT NULL,
    hands    INTEGER NOT NULL,
    net      INTEGER NOT NULL,
    blinds   INTEGER NOT NULL,
    PRIMARY KEY (guild_id, member, period, game),
    FOREIGN KEY (guild_id, member) REFERENCES departures ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- The part of a member's standings that they came back with, and that no hand of theirs explains.
CREATE TABLE losses_carried (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member   INTEGER NOT NULL,
    period   INTEGER NOT NULL,
    game     INTEGER NOT NULL,
    hands    INTEGER NOT NULL,
    net      INTEGER NOT NULL,
    blinds   INTEGER NOT NULL,
    PRIMARY KEY (guild_id, member, period, game)
) STRICT, WITHOUT ROWID;

PRAGMA user_version = 8;
COMMIT;
