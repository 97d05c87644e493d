"""Who is calling. Start at `callers`, which turns a cookie into a visitor by way of `credentials`.

`store` keeps names and ratings, and `routes` lets the page change them.
"""
