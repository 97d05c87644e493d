"""A game with its seats, clocks and offers. Nothing here waits, stores or sends."""
