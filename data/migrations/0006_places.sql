BEGIN;

-- From this schema on, snapshots and deals have more fields. Each has a default.

PRAGMA user_version = 6;
COMMIT;
