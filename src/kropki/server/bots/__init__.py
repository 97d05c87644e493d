"""Bots: accounts that a member owns, and that a program uses with a token."""
