"""Tournaments over HTTP and in SQL."""
