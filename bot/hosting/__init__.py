"""Setting the bot up, checking it, and looking after it while it runs."""
