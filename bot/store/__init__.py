"""SQLite and PostgreSQL behind one interface, and the queries that run on both."""
