"""One discord.py extension for each game and each group of shared commands."""

# It installs the old names of the cogs too, which must happen before any cog is imported.
import bot  # noqa: F401
