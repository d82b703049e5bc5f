BEGIN;

-- From this schema on, snapshots and deals have more fields. Each has a default.

-- Where a ring or practice hand was played; NULL if that is not known. A tournament's hands
-- belong to the channel in its own row, as its threads are open to all who can see that.
ALTER TABLE hands ADD COLUMN channel_id INTEGER;

-- Of earlier games, only those that are still running have their channel on record.
UPDATE hands SET channel_id = (
    SELECT channel_id FROM game_homes g
    WHERE g.guild_id = hands.guild_id AND g.game_id = hands.game_id
)
WHERE play != 'tournament'
    AND (+guild_id, +game_id) IN (SELECT guild_id, game_id FROM game_homes);

-- The start of the deck seal. It is cut out as bytes: a damaged record would fail as JSON.
CREATE INDEX hands_by_seal ON hands (
    guild_id, substr(CAST(record AS BLOB), instr(CAST(record AS BLOB), '"commitment":"') + 14, 8)
);

CREATE INDEX hands_by_tournament ON hands (guild_id, game_id, number) WHERE play = 'tournament';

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

-- Set for somebody with no member number: their case names them only while the ban lasts.
ALTER TABLE bans ADD COLUMN case_number INTEGER;

-- A case's detail goes from English to JSON. A number is taken from the text only if it writes
-- that same text again. What cannot be read back exactly stays as text.
DROP INDEX cases_by_act;
UPDATE cases SET detail = CASE
    WHEN detail = '' THEN 'null'
    WHEN detail = 'saw every player''s cards in hand #' || hand
        THEN json_object('type', 'reviewed', 'hand', hand)
    WHEN detail = 'hand #' || hand THEN json_object('type', 'during-hand', 'hand', hand)
    WHEN detail = printf('%,d chip%s', first, iif(first = 1, '', 's'))
        THEN json_object('type', 'chips', 'chips', first)
    WHEN detail = printf(
        '%,d chip%s each to %,d wallet%s',
        first, iif(first = 1, '', 's'), after_to, iif(after_to = 1, '', 's')
    ) THEN json_object('type', 'chips-each', 'chips', first, 'wallets', after_to)
    WHEN detail = 'for good' THEN json_object('type', 'banned-for', 'seconds', 0)
    WHEN act = 'ban' AND seconds THEN json_object('type', 'banned-for', 'seconds', seconds)
    WHEN detail = printf('season %,d', second) THEN json_object('type', 'season', 'season', second)
    WHEN detail = printf('season %,d, wallets reset to %,d', second, after_to)
        THEN json_object('type', 'season', 'season', second, 'reset_to', after_to)
    WHEN detail = printf('ledger, %,d row%s', second, iif(second = 1, '', 's'))
        THEN json_object('type', 'exported', 'what', 'ledger', 'rows', second)
    -- A name in bold, in which nothing was escaped.
    WHEN act GLOB 'tournament *' AND detail = '**' || name || '**' AND name NOT GLOB '*[^ -~]*'
        AND name NOT GLOB '*[\@]*' THEN json_object('type', 'tournament', 'name', name)
    ELSE json_object('type', 'text', 'text', detail)
END
FROM (
    SELECT *, (
        SELECT second * size FROM (
            SELECT 'minute' AS unit, 60 AS size, 59 AS most UNION ALL SELECT 'hour', 3600, 23
            UNION ALL SELECT 'day', 86400, 6 UNION ALL SELECT 'week', 604800, 4
        ) WHERE second <= most AND old = printf('for %d %s%s', second, unit, iif(second = 1, '', 's'))
    ) AS seconds
    FROM (
        SELECT guild_id AS guild, number AS case_number, detail AS old,
            substr(detail, 3, length(detail) - 4) AS name,
            CAST(substr(detail, instr(detail, '#') + 1) AS INTEGER) AS hand,
            CAST(bare AS INTEGER) AS first,
            CAST(substr(bare, instr(bare, ' ') + 1) AS INTEGER) AS second,
            CAST(substr(bare, instr(bare, ' to ') + 4) AS INTEGER) AS after_to
        FROM (SELECT *, replace(detail, ',', '') AS bare FROM cases)
    )
) WHERE guild_id = guild AND number = case_number;

-- Each retelling of a hand asks whether a host has reviewed it.
CREATE INDEX cases_by_hand ON cases (guild_id, json_extract(detail, '$.hand'), number)
WHERE act = 'review';

-- A tournament stores its structure. Those announced without one get the one that they had.
UPDATE games SET state = json_set(state, '$.plan.structure', json((
    WITH RECURSIVE
    pace (speed, seconds, depth, growth) AS (
        VALUES ('turbo', 300, 50, 1.6), ('normal', 600, 100, 1.5), ('deep', 900, 200, 1.4)
    ),
    power (ten) AS (SELECT 1 UNION ALL SELECT ten * 10 FROM power WHERE ten < 1e11),
    round_blind (big) AS (
        SELECT value FROM json_each('[2, 4, 6, 8]') UNION ALL
        SELECT value * ten FROM json_each('[10, 12, 16, 20, 24, 30, 40, 50, 60, 80]'), power
    ),
    level (big, ideal, growth) AS (
        SELECT 0, 1.0 * json_extract(state, '$.plan.stack') / depth
            * iif(json_extract(state, '$.plan.limit') = 'fixed-limit', 2, 1), growth
        FROM pace WHERE speed = json_extract(state, '$.plan.speed')
        UNION ALL
        SELECT (
            SELECT next FROM (
                SELECT r.big AS next, abs(r.big - ideal) AS miss
                FROM round_blind r WHERE r.big > level.big
            ) ORDER BY miss, next LIMIT 1
        ), ideal * growth, growth
        FROM level WHERE big < 1e12
    )
    SELECT json_object(
        'level_seconds', seconds,
        'break_seconds', 300,
        'break_every', 3600 / seconds,
        'big_blinds', json((SELECT json_group_array(big) FROM level WHERE big)),
        'paid_from', json_array(
            0, 4, 7, 21, 27, 34, 41, 47, 54, 61, 67, 74, 81, 87, 94,
            101, 107, 114, 121, 127, 134, 141, 147, 154, 161, 167, 174, 181, 187, 194
        ),
        'divisors', json_array(
            3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31,
            33, 35, 37, 39, 41, 43, 45, 47, 49, 51, 53, 55, 57, 59, 61
        )
    ) FROM pace WHERE speed = json_extract(state, '$.plan.speed')
)))
WHERE iif(json_valid(state), json_extract(state, '$.type') = 'tournament', 0);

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

PRAGMA user_version = 6;
COMMIT;
