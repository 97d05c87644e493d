"""The name that release 0.1 gave to `python -m kropki.training.classic`."""

from kropki.training.classic.__main__ import main

if __name__ == "__main__":
    main()
