"""Reading a postgresql:// URL into libpq's parameters.

libpq could read the URL itself, but refuses some that Kropki accepts: with a bare / or % in the
password, with `?host=HOST:PORT`, or with a setting of the server such as `?search_path=club`.
"""

import re
from urllib.parse import quote

from sqlalchemy import make_url

# SQLAlchemy reads all but a list of hosts, so that is cut out for libpq.
URL_PARTS = re.compile(
    r"(?P<head>postgres(?:ql)?(?:\+\w+)?://(?:[^:/]*(?::[^@]*)?@)?)(?P<hosts>[^/?]*)(?P<tail>.*)"
)
_HOSTS_WITH_PORTS = re.compile(r"(?:^|,)(?:\[|[^:,]+:\d+(?:,|$))")


class PostgresUrl:
    def __init__(self, parts: re.Match[str]) -> None:
        self._hosts = parts["hosts"]
        self._url = make_url(parts["head"] + parts["tail"])

    def __str__(self) -> str:
        """Without the password, which may also stand among the options."""
        user = f"{self._url.username}@" if self._url.username else ""
        return f"postgresql://{user}{self._hosts}/{self._url.database or ''}"

    def options(self) -> tuple[dict[str, str], dict[str, str]]:
        """The parameters that libpq knows, and the rest, which are settings of the session."""
        from psycopg.conninfo import conninfo_to_dict
        from psycopg.pq import Conninfo

        url, hosts = self._url, self._hosts
        given = {name: values[-1] for name, values in url.normalized_query.items()}
        if "database" in given:
            given.setdefault("dbname", given.pop("database"))
        if not hosts and _HOSTS_WITH_PORTS.search(given.get("host", "")):
            hosts = quote(given.pop("host"), safe=":,[]")
        address = conninfo_to_dict(f"postgresql://{hosts}")
        # libpq gives a list of hosts that name no ports a list of empty ports.
        given |= {name: str(value) for name, value in address.items() if str(value).strip(",")}
        named = {"user": url.username, "password": url.password, "dbname": url.database}
        given |= {name: value for name, value in named.items() if value}
        known = {option.keyword.decode() for option in Conninfo.get_defaults()}
        parameters = {name: given.pop(name) for name in known & given.keys()}
        return parameters, given
