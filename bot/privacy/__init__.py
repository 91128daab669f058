"""Forgetting people and purging servers, so that it lasts."""
