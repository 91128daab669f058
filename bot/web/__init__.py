"""The touch table: a second front end to each session, as a page that the bot serves."""
