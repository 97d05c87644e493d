"""Empty databases of both kinds."""

import os
from contextlib import contextmanager
from uuid import uuid4

import psycopg
from sqlalchemy import make_url

from tests.helpers import lacking

KINDS = ["sqlite", "postgres"]


@contextmanager
def empty_database(kind, folder):
    name = f"kropki_test_{uuid4().hex}"
    if kind == "sqlite":
        yield f"sqlite:///{folder / name}.sqlite3"
        return
    if not os.environ.get("KROPKI_TEST_POSTGRES"):
        lacking("KROPKI_TEST_POSTGRES names no PostgreSQL")
    url = os.environ["KROPKI_TEST_POSTGRES"]

    def administer(statement):
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(statement)

    administer(f"CREATE DATABASE {name}")
    try:
        yield make_url(url).set(database=name).render_as_string(hide_password=False)
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")
