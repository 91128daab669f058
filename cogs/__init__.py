"""One discord.py extension for each game and each group of shared commands."""
