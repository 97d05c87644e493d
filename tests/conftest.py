import pytest
from hypothesis import HealthCheck, settings

from tests.web_app import FileServer, build_once

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    about = "run on the web app every browser test that needs no server, not just a few"
    parser.addoption("--all-hosts", action="store_true", help=about)


def pytest_collection_modifyitems(items):
    """The longest file is among the training's. Run last, it would leave the other cores idle."""
    items.sort(key=lambda item: item.path.parent.name != "training")


@pytest.fixture(scope="session")
def web_app(tmp_path_factory, worker_id):
    """The folder of the built web app. A test must not change it."""
    own = tmp_path_factory.getbasetemp()
    return build_once(own if worker_id == "master" else own.parent)


@pytest.fixture
def file_server(web_app):
    with FileServer(web_app) as server:
        yield server
