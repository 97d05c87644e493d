"""Accounts: a unique name and a password for a visitor, who is then a *member*. Start at `api`."""
