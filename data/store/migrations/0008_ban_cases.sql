BEGIN;

-- Set for somebody with no member number: their case names them only while the ban lasts.
ALTER TABLE bans ADD COLUMN case_number INTEGER;

PRAGMA user_version = 8;
COMMIT;
