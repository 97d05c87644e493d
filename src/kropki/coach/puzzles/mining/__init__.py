"""The tool that makes the collection. Start with `run`, which fills a quota for each category.

`selfplay` supplies positions, and `selection` decides which of them are good puzzles.
"""
