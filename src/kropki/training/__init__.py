"""All that makes weights. Start at `loop`, a round of `kropki train` for the network.

`selfplay` and `teacher` play `batches` of games from `openings`, and turn them into `samples`.
`learner` fits the `model` to those. `folder` and `state` keep a run on disk. Only `model`,
`learner` and `plot` need the extra `train`. `classic` makes the priors' and playouts' weights.
"""
