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

PRAGMA user_version = 6;
COMMIT;
