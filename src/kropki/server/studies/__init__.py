"""The study board's `routes`. Nothing of a study is stored on the server."""
