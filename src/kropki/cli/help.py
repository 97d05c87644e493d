"""A command's `--help`, without the names of Python's types that Typer would show."""

from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperOption


class Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        shown = [param for param in self.get_params(ctx) if not getattr(param, "hidden", False)]
        arguments = [param for param in shown if isinstance(param, TyperArgument)]
        options = [param for param in shown if isinstance(param, TyperOption)]
        sections = {
            "Arguments": [(_name(argument), _explanation(argument)) for argument in arguments],
            "Options": [(_usage(option), _explanation(option)) for option in options],
        }
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        pieces = ["[OPTIONS]"]
        for param in self.get_params(ctx):
            if isinstance(param, TyperArgument) and not param.hidden:
                name = _name(param) + ("" if param.nargs == 1 else "...")
                pieces.append(name if param.required else f"[{name}]")
        return pieces


def _name(param: TyperArgument | TyperOption) -> str:
    return param.metavar or param.name.upper()


def _usage(option: TyperOption) -> str:
    flags = ", ".join(option.opts + option.secondary_opts)
    return flags if option.is_flag else f"{flags} {_name(option)}"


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
