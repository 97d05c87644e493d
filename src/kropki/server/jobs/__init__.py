"""Heavy work, done in processes of low priority so that it never holds up a move."""
