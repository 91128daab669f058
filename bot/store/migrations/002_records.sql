-- Raw results. number orders a server's matches, and month is in its time zone at the time.
CREATE TABLE matches (
    table_id TEXT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    game TEXT NOT NULL,
    preset TEXT NOT NULL,
    finished_at DOUBLE PRECISION NOT NULL,
    month TEXT NOT NULL,
    rated BIGINT NOT NULL
);
CREATE UNIQUE INDEX matches_in_order ON matches (guild_id, number);

-- user_id is 0 for a CPU or a seat with no name, and below 0 for someone forgotten afterwards.
CREATE TABLE results (
    table_id TEXT NOT NULL,
    seat BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    cpu_level TEXT NOT NULL,
    place BIGINT NOT NULL,
    score BIGINT NOT NULL,
    walked_out BIGINT NOT NULL,
    feats TEXT NOT NULL,
    PRIMARY KEY (table_id, seat)
);
CREATE INDEX results_by_user ON results (user_id);

-- The name under which someone last finished a match in a server.
CREATE TABLE members (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
);

-- The rest is worked out from the raw results. An empty game or month stands for all of them.
CREATE TABLE standings (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    month TEXT NOT NULL,
    measure TEXT NOT NULL,
    value BIGINT NOT NULL,
    matches BIGINT NOT NULL,
    -- What the board is sorted by.
    merit BIGINT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, guild_id, game, month, measure)
);
CREATE INDEX standings_in_order ON standings (guild_id, game, measure, month, merit DESC, user_id);

CREATE TABLE rating_steps (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    step BIGINT NOT NULL,
    rating BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id, game, step)
);

CREATE TABLE rivals (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    rival_id BIGINT NOT NULL,
    matches BIGINT NOT NULL,
    ahead BIGINT NOT NULL,
    behind BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id, game, rival_id)
);
CREATE INDEX rivals_by_matches ON rivals (user_id, guild_id, game, matches DESC, rival_id);

-- A game's own feats, and each place taken as the kind place:N.
CREATE TABLE feats (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    times BIGINT NOT NULL,
    best BIGINT NOT NULL,
    detail TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id, game, kind)
);
