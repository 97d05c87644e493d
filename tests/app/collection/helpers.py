"""Records and zips for a collection, and an import as the page drives it."""

import base64
import io
import json
import zipfile
from collections import Counter

from kropki.app.collection.service import Question
from kropki.app.tokens import new_id


def sgf(moves="bb cc", blue="Ann", red="Bob", more="", size="9"):
    nodes = "".join(f";{'BW'[n % 2]}[{point}]" for n, point in enumerate(moves.split()))
    return f"(;FF[4]GM[40]SZ[{size}]RU[russian]PB[{blue}]PW[{red}]{more}\n{nodes})\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def batch(files):
    contents = {name: d.encode() if isinstance(d, str) else d for name, d in files.items()}
    listing = [{"name": name, "size": len(data)} for name, data in contents.items()]
    return b"".join([json.dumps(listing).encode(), b"\n", *contents.values()])


def add(person, files):
    """How many games were new, how many were duplicates, and the text of each fault."""
    waiting, counts, faults = [batch(files)], Counter(), []
    while waiting:
        answer = person.call(person.app.collections.add, waiting.pop(0), new_id())
        counts.update({name: answer[name] for name in ("added", "duplicates")})
        faults += [fault["text"] for fault in answer["faults"]]
        waiting += [base64.b64decode(smaller["body"]) for smaller in answer["batches"]]
    return counts["added"], counts["duplicates"], faults


def find(person, shape=None, page=0, **search):
    question = Question.model_validate({"search": search, "shape": shape, "page": page})
    return person.call(person.app.collections.search, question)


def blues(person, **search):
    return [game["names"][0] for game in find(person, **search)["games"]]
