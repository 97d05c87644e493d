"""A command's `--help`, without the names of Python's types that Typer would show."""

from typing import Any, get_args, get_type_hints

from typer.core import TyperArgument, TyperCommand, TyperOption


class Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        hints = get_type_hints(self.callback)
        for title, kind in (("Arguments", TyperArgument), ("Options", TyperOption)):
            shown = (p for p in self.get_params(ctx) if isinstance(p, kind) and not p.hidden)
            if rows := [(_usage(p, hints.get(p.name)), _explanation(p)) for p in shown]:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        pieces = ["[OPTIONS]"]
        for param in self.get_params(ctx):
            if isinstance(param, TyperArgument) and not param.hidden:
                name = _usage(param, None) + ("" if param.nargs == 1 else "...")
                pieces.append(name if param.required else f"[{name}]")
        return pieces


def _usage(param: TyperArgument | TyperOption, hint: object) -> str:
    """Without a metavar, an option's value is N for an integer, S for seconds, or else NAME."""
    if isinstance(param, TyperArgument):
        return param.metavar or param.name.upper()
    flags, types = ", ".join(param.opts + param.secondary_opts), (hint, *get_args(hint))
    usual = "N" if int in types else "S" if float in types else "NAME"
    return flags if param.is_flag else f"{flags} {param.metavar or usual}"


def _explanation(param: TyperArgument | TyperOption) -> str:
    notes = []
    if param.min is not None:
        notes.append(f"{param.min} or more" if param.max is None else f"{param.min} to {param.max}")
    if isinstance(param.show_default, str):
        notes.append(f"default: {param.show_default}")
    elif param.show_default and param.default is not None and param.default is not False:
        notes.append(f"default: {param.default}")
    if param.envvar:
        notes.append(f"environment: {param.envvar}")
    return f"{param.help} [{'; '.join(notes)}]" if notes else str(param.help)
