"""Makes the engine's weights from its own games. See `python -m kropki.engine.tuning --help`."""
