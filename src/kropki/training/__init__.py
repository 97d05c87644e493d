"""Self-play and learning, for the engine's learned evaluation. Start reading at `loop`.

Only `model`, `learner` and `plot` need the extra `train`: the machines that play do without it.
"""
