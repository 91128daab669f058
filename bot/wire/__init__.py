"""Requests to Discord: payloads, the request budget and answers to interactions."""
