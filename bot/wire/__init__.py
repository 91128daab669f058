"""Requests to Discord: screens as discord.py objects, the request budget, and answers."""
