"""What both desktop downloads hold. `release.linux` and `release.windows` add how it is installed.

`bundle` puts together a Python from `conda`, the locked wheels, Kropki and the `launcher`.
"""
