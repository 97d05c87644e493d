"""Routes under /api are public and documented. Those under /page serve only our own page."""
