"""Exact reading. Start at `threats`, on which `ladders` builds. `circuits` draws lines by hand."""
