-- A pass lets one browser see one table, and then its rematches. It begins as a link.
CREATE TABLE passes (
    id TEXT PRIMARY KEY,
    -- Of the link's secret or, once that is spent, of the browser's cookie.
    digest TEXT NOT NULL,
    is_link BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    table_id TEXT NOT NULL,
    only_watches BIGINT NOT NULL,
    language TEXT NOT NULL,
    expires_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX passes_by_user ON passes (user_id);
CREATE INDEX passes_by_table ON passes (table_id);

-- Where each shard's process serves its tables. Only several processes need it.
CREATE TABLE page_addresses (
    shard_id BIGINT PRIMARY KEY,
    url TEXT NOT NULL
);
