BEGIN;

PRAGMA user_version = 9;
COMMIT;
