"""The classic engine, which evaluates a position by playouts alone. Start at `search`.

No level uses it. It is the side `classic` in a match, and a rival in the network's training.
"""
