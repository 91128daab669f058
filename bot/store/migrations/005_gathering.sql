-- Members who asked to be mentioned when a table opens, and when they last were.
CREATE TABLE call_list (
    guild_id BIGINT,
    user_id BIGINT,
    called_at DOUBLE PRECISION NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);
