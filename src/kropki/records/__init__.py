"""A game in and out of files. Start at `files`; `record` is what every format is read into."""
