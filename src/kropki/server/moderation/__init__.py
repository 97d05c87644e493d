"""Moderation: the page's `routes` and the `store`. `people/callers.py` enforces mutes and bans."""
