-- One row: the Discord application that this database belongs to.
CREATE TABLE application (
    id BIGINT PRIMARY KEY,
    application_id BIGINT NOT NULL
);

-- Each person forgotten and server purged, as a salted digest of the id.
CREATE TABLE erasures (
    mark TEXT PRIMARY KEY,
    -- 1 once the file has been rewritten without what was deleted.
    scrubbed BIGINT NOT NULL
);

-- Every folder that daily backups have gone to, by the path that the database then had.
CREATE TABLE backup_folders (
    database_path TEXT NOT NULL,
    folder TEXT NOT NULL,
    PRIMARY KEY (database_path, folder)
);

-- A digest of each try that was erased before its day was over everywhere.
CREATE TABLE erased_tries (
    mark TEXT PRIMARY KEY,
    expires_at DOUBLE PRECISION NOT NULL
);

-- Each time that one person had the bot notify another. pair is a digest of their two ids.
CREATE TABLE nudges (
    pair TEXT NOT NULL,
    occasion TEXT NOT NULL,
    expires_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (pair, occasion)
);

-- The senders from whom a person wants no more of those.
CREATE TABLE mutes (
    user_id BIGINT NOT NULL,
    pair TEXT NOT NULL,
    PRIMARY KEY (user_id, pair)
);

-- Servers whose boards and statistics the next start works out again.
CREATE TABLE stale_records (
    guild_id BIGINT PRIMARY KEY
);
INSERT INTO stale_records SELECT DISTINCT guild_id FROM matches;

-- A lesson is not recorded. A name in JSON cannot hold a bare quote.
DELETE FROM results
WHERE table_id IN (SELECT id FROM tables WHERE snapshot LIKE '%"guided":true%');
DELETE FROM matches WHERE NOT EXISTS (SELECT 1 FROM results r WHERE r.table_id = matches.table_id);
DELETE FROM members WHERE NOT EXISTS (
    SELECT 1 FROM results JOIN matches USING (table_id)
    WHERE results.user_id = members.user_id AND matches.guild_id = members.guild_id
);

-- Help belongs to a seat, and no longer to a match. bot.store.rewrites finds who took each hint.
ALTER TABLE results ADD COLUMN helped BIGINT NOT NULL DEFAULT 0;
UPDATE results SET helped = 1
WHERE cpu_level = '' AND table_id IN (SELECT table_id FROM matches WHERE rated = 0);
UPDATE tables SET snapshot = REPLACE(snapshot, '"hinted":false,', '')
WHERE snapshot LIKE '%"hinted":false,%';

-- Without the column rated. SQLite before 3.35 cannot drop one.
CREATE TABLE matches_6 (
    table_id TEXT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    game TEXT NOT NULL,
    preset TEXT NOT NULL,
    finished_at DOUBLE PRECISION NOT NULL,
    month TEXT NOT NULL
);
INSERT INTO matches_6
SELECT table_id, guild_id, number, game, preset, finished_at, month FROM matches;
DROP TABLE matches;
ALTER TABLE matches_6 RENAME TO matches;
CREATE UNIQUE INDEX matches_in_order ON matches (guild_id, number);
