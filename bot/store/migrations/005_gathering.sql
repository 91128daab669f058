-- Members who asked to be mentioned when a table opens, and when they last were.
CREATE TABLE call_list (
    guild_id BIGINT,
    user_id BIGINT,
    called_at DOUBLE PRECISION NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);

-- A game night. Its snapshot names nobody.
CREATE TABLE nights (
    id TEXT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    -- 1 until the night has ended and its last message is delivered.
    live BIGINT NOT NULL,
    snapshot TEXT NOT NULL
);
CREATE INDEX live_nights ON nights (guild_id) WHERE live = 1;

CREATE TABLE night_entrants (
    night_id TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    entrant TEXT NOT NULL,
    PRIMARY KEY (night_id, user_id)
);

-- Where a server's morning post and podium go. channel_id is 0 once they are turned off.
CREATE TABLE announcements (
    guild_id BIGINT PRIMARY KEY,
    channel_id BIGINT NOT NULL,
    -- That of the manager who chose the channel.
    language TEXT NOT NULL,
    -- The last day and month that were dealt with.
    morning TEXT NOT NULL,
    podium TEXT NOT NULL
);

-- The time of joining, as Discord gives it, for which a server has had its welcome.
CREATE TABLE welcomes (
    guild_id BIGINT PRIMARY KEY,
    joined_at BIGINT NOT NULL
);

-- A posted puzzle result, and how many scores it shows. message_id is 0 if it is not known.
CREATE TABLE daily_posts (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    day TEXT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    scores BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id, day)
);

-- One board for wins against CPUs of all levels, as bot.records.ledger keeps it from now on.
INSERT INTO standings
SELECT user_id, guild_id, game, month, 'cpu', SUM(weighed), SUM(matches), SUM(weighed), 0, 0
FROM (
    SELECT user_id, guild_id, game, month, matches, value * CASE measure
        WHEN 'cpu_hard' THEN 1000000000000 WHEN 'cpu_normal' THEN 1000000 ELSE 1 END AS weighed
    FROM standings WHERE measure IN ('cpu_easy', 'cpu_normal', 'cpu_hard')
) AS levels
GROUP BY user_id, guild_id, game, month;
