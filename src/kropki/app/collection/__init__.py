"""A person's collection of game records, and searches in it. Start at `service`.

Files arrive in `batches`, perhaps inside `archives`, and `importing` reads their games. Each is
stored with a `summary`, which a search by player or date reads, and an `index`, in which `shapes`
are found.
"""
