-- Nothing shows a board for each level of CPU. bot.store.rewrites does the rest.
DELETE FROM standings WHERE measure IN ('cpu_random', 'cpu_easy', 'cpu_normal', 'cpu_hard');
