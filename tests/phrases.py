"""What there is to translate: the keys in the page's code, and the sentences in the server's."""

import ast
import re
from functools import cache
from pathlib import Path

import kropki

PACKAGE = Path(kropki.__file__).parent
WEB = PACKAGE / "web"

# Every phrase here is taken for a message. Elsewhere, only those put straight into an error are.
SPEAKING = (
    "records",
    "rules",
    "app/studies",
    "app/learning/jobs.py",
    "app/games/table",
    "app/fields.py",
)
SILENT = ("records/pictures/painter.py", "app/games/table/saving.py", "app/games/table/loading.py")
SHOWN_ERRORS = ("RecordError", "SettingsError", "RefusedError")
NOT_SPEECH = re.compile(r"re\.\w+|log\.\w+|Field|.*subprocess.*")
PHRASE = re.compile(r"[a-z]{2}[:,']? | [a-z]{2}")


@cache
def page_code():
    modules = (path for path in WEB.rglob("*.js") if path.parent.name != "vendor")
    return "\n".join(path.read_text(encoding="utf-8") for path in modules)


def first_arguments(code):
    """The source of the key in each call of `t`."""
    for call in re.finditer(r"\bt\(", code):
        end, depth = call.end(), 0
        while depth or code[end] not in ",)":
            depth += (code[end] in "([{") - (code[end] in ")]}")
            end += 1
        yield code[call.end() : end]


def written_keys(code, groups):
    """Keys that are passed to `t`, or that start like one of the groups of entries."""
    plain = " ".join(key for key in first_arguments(code) if not key.startswith("`"))
    dotted = re.findall(r'"((\w+)\.[\w.-]+)"', code)
    passed = re.findall(r'(?<!== )"([\w.-]+)"', plain)
    return {*passed, *(key for key, group in dotted if group in groups)}


def built_keys(code):
    """The keys that are put together, with a star for each changing part."""
    built = (key for key in first_arguments(code) if key.startswith("`"))
    return {re.sub(r"(\$\{.*?\})+", "*", key.strip("`")) for key in built}


def wording(template):
    """Without its slots' names, or the slots at its ends, which code may join on later."""
    return re.sub(r"^(\{\})+|(\{\})+$", "", re.sub(r"\{\w*\}", "{}", template))


@cache
def server_strings():
    """Each string that may be part of a message, with `{}` for each value."""
    found = set()
    for path in PACKAGE.rglob("*.py"):
        name = path.relative_to(PACKAGE).as_posix()
        if name.startswith((*SPEAKING, "server", "app", "coach")) and name not in SILENT:
            tree = ast.parse(path.read_text(encoding="utf-8"))
            found.update(_strings(tree, name.startswith(SPEAKING)))
    return found


def server_phrases():
    return {text for text in server_strings() if PHRASE.search(text)}


def _strings(node, speaking):
    match node:
        case ast.Expr(ast.Constant()) | ast.FunctionDef(name="__repr__"):
            return
        case ast.Call(function) if NOT_SPEECH.fullmatch(ast.unparse(function)):
            return
        case ast.Call(ast.Name(name)) if name in SHOWN_ERRORS:
            speaking = True
        case ast.Constant(str(text)) if speaking:
            yield text
        case ast.JoinedStr(parts):
            if speaking:
                yield "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in parts)
            return
    for child in ast.iter_child_nodes(node):
        yield from _strings(child, speaking)
