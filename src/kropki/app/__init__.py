"""What the product does, with no HTTP, SQL, thread, process or Numba. Start at `application`.

There is a folder for each feature: `games`, `studies`, `collection`, `learning`, `people` and
`backup`. All that they need from outside is in `host` and in each feature's `store`, as protocols
that a host fulfils.
"""
