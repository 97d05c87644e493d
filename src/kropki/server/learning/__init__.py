"""Reviews, overlays and progress: their `routes` and their `store`."""
