BEGIN;

-- From this schema on, a deal's JSON has `stage`. It has a default, so no row is rewritten.

-- Each retelling of a hand asks whether a host has reviewed it.
CREATE INDEX cases_by_act ON cases (guild_id, act, detail);

PRAGMA user_version = 5;
COMMIT;
