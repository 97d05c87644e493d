"""People's names and ratings. Start at `store`.

The app knows a person, or *visitor*, only by a public id. Proving who is calling is the host's job.
"""
