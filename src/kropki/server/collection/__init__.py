"""The collection's routes and its store."""
