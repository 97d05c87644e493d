"""All that makes weights. Start at `loop`, a round of `kropki train` for the network.

`selfplay` plays `batches` of games from `openings`, by the `gumbel` search and against some
`plans`, and turns them into `samples`. `learner` fits the `model` to those. `folder` and `state`
keep a run on disk. Only `model`, `learner` and `plot` need the extra `train`. `classic` makes the
weights of the classic engine.
"""
