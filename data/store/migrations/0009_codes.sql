BEGIN;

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

PRAGMA user_version = 9;
COMMIT;
