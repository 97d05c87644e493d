"""The web app's host: the app in Pyodide, over the browser's storage. Start at `services`.

Its JavaScript half is in `browser`, and starts at `host.js`. `release.web` builds both into files.
"""
