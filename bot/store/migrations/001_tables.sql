-- The snapshot resumes a table. guild_id is 0 for a table opened in a DM.
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    status TEXT NOT NULL,
    seq BIGINT NOT NULL,
    -- 1 until the table has ended and its last messages are delivered.
    live BIGINT NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    snapshot TEXT NOT NULL
);
CREATE INDEX tables_by_server ON tables (guild_id, status, created_at);
CREATE INDEX live_tables ON tables (id) WHERE live = 1;

-- The log explains a table: one row for each change of its snapshot.
CREATE TABLE log (
    table_id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    cause TEXT NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (table_id, seq)
);

CREATE TABLE seats (
    table_id TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    -- 1 while the table is open and the player has not left it.
    seated BIGINT NOT NULL,
    PRIMARY KEY (table_id, user_id)
);
CREATE INDEX seats_by_user ON seats (user_id, seated);

-- Where a live table's messages are. user_id is 0 for the channel.
CREATE TABLE surfaces (
    table_id TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    place TEXT NOT NULL,
    PRIMARY KEY (table_id, user_id)
);

CREATE TABLE people (
    user_id BIGINT PRIMARY KEY,
    dm_channel_id BIGINT NOT NULL DEFAULT 0,
    preferences TEXT NOT NULL DEFAULT ''
);

CREATE TABLE servers (
    guild_id BIGINT PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    -- When the bot was removed, or NULL while it is a member.
    left_at DOUBLE PRECISION
);

CREATE TABLE server_words (
    guild_id BIGINT NOT NULL,
    sound_key TEXT NOT NULL,
    spelling TEXT NOT NULL,
    reading TEXT NOT NULL,
    allowed BIGINT NOT NULL,
    PRIMARY KEY (guild_id, sound_key)
);
