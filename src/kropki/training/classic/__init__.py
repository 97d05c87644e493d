"""Makes the classic engine's weights, those of its `priors` and `playouts`. Start at `__main__`."""
