-- Which of the named CPUs had the seat.
ALTER TABLE results ADD COLUMN regular TEXT NOT NULL DEFAULT '';

-- Each person's best word, hand or game of each match. It is worked out from the raw results.
CREATE TABLE gallery (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    table_id TEXT NOT NULL,
    value BIGINT NOT NULL,
    detail TEXT NOT NULL,
    finished_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, guild_id, game, kind, table_id)
);
CREATE INDEX gallery_in_order ON gallery (guild_id, game, kind, value DESC, finished_at);
CREATE INDEX gallery_by_table ON gallery (table_id);

-- So that earlier matches count towards streaks and the gallery.
DELETE FROM stale_records;
INSERT INTO stale_records SELECT DISTINCT guild_id FROM matches;
