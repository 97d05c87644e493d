"""Marks that say on which of the page's two hosts a test with the fixture `visit` runs.

A test with none runs on the server, and with `--all-hosts` on the web app too. There each visit
costs seconds, in which Python starts.
"""

import pytest

needs_server = pytest.mark.hosts("server")
"""It has several people, or tampers with the network between the page and its host."""
needs_web_app = pytest.mark.hosts("web-app")
on_both_hosts = pytest.mark.hosts("server", "web-app")
"""Together, these tests use each of the web app's routes."""
