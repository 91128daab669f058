-- One row. Every puzzle's seed is derived from it.
CREATE TABLE daily_secret (
    id BIGINT PRIMARY KEY,
    secret TEXT NOT NULL
);

-- A day's puzzle and the solver's answer, kept so that an upgrade cannot change them mid-day.
CREATE TABLE daily_puzzles (
    day TEXT NOT NULL,
    game TEXT NOT NULL,
    part TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (day, game, part)
);

-- A try begins when its puzzle is first shown. guild_id is where that was, or 0 for a DM.
CREATE TABLE daily_tries (
    user_id BIGINT NOT NULL,
    day TEXT NOT NULL,
    game TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    due DOUBLE PRECISION NOT NULL,
    -- Set for a puzzle that is played at a table.
    table_id TEXT,
    -- These are NULL until the try is finished.
    points BIGINT,
    answer TEXT,
    finished_at DOUBLE PRECISION,
    PRIMARY KEY (user_id, day, game)
);
CREATE INDEX daily_tries_by_server ON daily_tries (guild_id, day, game);
CREATE INDEX daily_tries_by_table ON daily_tries (table_id) WHERE table_id IS NOT NULL;
