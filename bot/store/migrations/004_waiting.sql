-- Open tables that wait for people, and that no process holds in memory.
-- A row counts only while its table is still at this seq.
CREATE TABLE stored_away (
    table_id TEXT PRIMARY KEY,
    seq BIGINT NOT NULL,
    -- When the wait began, and when it runs out if the bot is never down.
    since DOUBLE PRECISION NOT NULL,
    due DOUBLE PRECISION NOT NULL
);

-- When each shard was last known to be in play, and a JSON list of its recent outages.
CREATE TABLE uptime (
    shard_id BIGINT PRIMARY KEY,
    seen_at DOUBLE PRECISION NOT NULL,
    outages TEXT NOT NULL
);
