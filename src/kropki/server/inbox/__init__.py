"""The inbox, challenges and the lobby: the public `api` by which people and bots find games."""
