BEGIN;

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

PRAGMA user_version = 8;
COMMIT;
