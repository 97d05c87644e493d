"""Our side of KataGoDots' GTP: one method for each command."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import version
from inspect import signature
from math import isfinite
from time import monotonic

from kropki.arena.errors import ProtocolError
from kropki.arena.plan import MAX_EFFORT, MAX_SECONDS
from kropki.arena.protocols import notation
from kropki.arena.protocols.katago_game import KataGoGame
from kropki.arena.protocols.katago_report import as_gtp, report
from kropki.arena.protocols.session import turn_given_to
from kropki.arena.protocols.time_control import DEFAULT_SECONDS, GtpClocks
from kropki.engine.player import Player
from kropki.rules.diagram import diagram
from kropki.rules.errors import IllegalMoveError, SettingsError
from kropki.rules.referee import Referee
from kropki.rules.ruleset import rules_named

OPENINGS = {
    "EMPTY": "empty",
    "CROSS": "cross",
    "CROSS_2": "double-cross",
    "CROSS_4": "four-crosses",
}
COUNT_LIMITS = ("maxVisits", "maxPlayouts")
LIMITS = {"maxTime": float(MAX_SECONDS)} | dict.fromkeys(COUNT_LIMITS, MAX_EFFORT)
DEFAULT_LIMITS = LIMITS | {"maxTime": DEFAULT_SECONDS}


class GtpSession:
    def __init__(self, player: Player, name: str, *, client_lays_start: bool = False) -> None:
        self.finished = False
        self._player = player
        self._client_lays_start = client_lays_start
        self._game = KataGoGame()
        self._limits: dict[str, float] = {}
        """Only the limits that the client has set."""
        self._clocks = GtpClocks()
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: " ".join(name.split()),
            "version": lambda: version("kropki"),
            "known_command": lambda command: str(command in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": self._quit,
            "boardsize": self._boardsize,
            "clear_board": self._clear_board,
            "komi": self._komi,
            "set_position": self._set_position,
            "play": self._play,
            "undo": self._undo,
            "genmove": self._genmove,
            "time_settings": self._time_settings,
            "time_left": self._time_left,
            "kata-search_analyze": self._search_analyze,
            "final_score": self._final_score,
            "showboard": lambda: "\n" + diagram(self._referee.sheet),
            "get_boardsize": self._get_boardsize,
            "get_komi": lambda: str(float(self._referee.rules.komi)),
            "get_position": lambda: notation.write_start_dots(self._referee.settings),
            "get_moves": lambda: notation.write_moves(self._referee.moves, self._height),
            "kata-get-rules": self._get_rules,
            "kata-set-rule": self._set_rule,
            "kata-get-param": self._get_param,
            "kata-set-param": self._set_param,
            "kropki-rules": self._kropki_rules,
        }

    def answer(self, line: str) -> str:
        parts = re.sub(r"[\x00-\x08\x0e-\x1f\x7f]", "", line.partition("#")[0]).split()
        if not parts:
            return ""
        number = parts.pop(0) if parts[0].isascii() and parts[0].isdigit() else ""
        try:
            # Even an empty answer has its space, which the dots-game program relies on.
            return f"={number} {self._run(*parts) or ''}\n\n"
        except IllegalMoveError as error:
            return self.refuse(f"illegal move: {error.cause}", number)
        except (ProtocolError, SettingsError) as error:
            return self.refuse(str(error), number)

    def refuse(self, reason: str, number: str = "") -> str:
        return f"?{number} {reason}\n\n"

    @property
    def _referee(self) -> Referee:
        return self._game.referee

    @property
    def _height(self) -> int:
        return self._referee.settings.height

    def _run(self, command: str = "", *arguments: str) -> str | None:
        if command not in self._commands:
            raise ProtocolError("unknown command")
        handler = self._commands[command]
        try:
            signature(handler).bind(*arguments)
        except TypeError:
            raise ProtocolError(f"wrong number of arguments for {command}") from None
        return handler(*arguments)

    def _quit(self) -> None:
        self.finished = True

    def _boardsize(self, size: str, height: str | None = None) -> None:
        across, colon, down = size.partition(":") if height is None else (size, ":", height)
        rules, players = self._referee.rules, self._referee.settings.players
        if self._client_lays_start:
            self._game.opening = "empty"
        self._game.start(_integer(across), _integer(down if colon else across), rules, players)
        self._clocks.restart()

    def _clear_board(self) -> None:
        self._game.restart()
        self._clocks.restart()

    def _get_boardsize(self) -> str:
        width = self._referee.settings.width
        return str(width) if width == self._height else f"{width}:{self._height}"

    def _kropki_rules(self, name: str, players: str = "2") -> None:
        rules, seats = rules_named(name), _integer(players)
        settings = self._referee.settings
        # A refusal must leave the opening as it was.
        replace(settings, rules=rules, names=("",) * seats, setup=())
        self._game.opening = "cross" if rules.grounding else "empty"
        self._game.start(settings.width, settings.height, rules, seats)

    def _komi(self, komi: str) -> None:
        referee = self._referee
        rules = rules_named(referee.rules.name, komi=_number(komi))
        self._game.referee = Referee(replace(referee.settings, rules=rules), referee.moves)

    def _set_position(self, *pairs: str) -> None:
        setup = notation.read_start_dots(pairs, self._height)
        self._game.referee = Referee(replace(self._referee.settings, setup=setup))

    def _play(self, player: str, move: str, *more: str) -> None:
        self._game.play(notation.read_moves((player, move, *more), self._height))

    def _undo(self, count: str = "1") -> None:
        if _integer(count) > len(self._referee.moves):
            raise ProtocolError("cannot undo")
        for _ in range(_integer(count)):
            self._referee.undo()

    def _genmove(self, player: str) -> str:
        referee, mover, started = self._referee, notation.read_player(player), monotonic()
        # On a clock the engine shares out its time itself, unless the client has set a limit.
        seconds = self._seconds(mover, MAX_SECONDS if self._clocks.of(mover) else DEFAULT_SECONDS)
        with turn_given_to(mover, referee):
            move = self._player.choose(referee, seconds, effort=self._effort())
            move = self._game.allowed_instead_of(move)
            referee.play(move)
        self._clocks.spend(mover, monotonic() - started)
        # Not `referee.moves[-1]`: the referee adds the rival's rings to a move that fills the
        # sheet, and the client's own referee will do that too.
        return notation.write_move(move, self._height)

    def _search_analyze(self, player: str, option: str = "ownership", value: str = "false") -> str:
        if option != "ownership":
            raise ProtocolError(f"unknown option {option!r:.40}: there is only ownership")
        referee, mover = self._referee, notation.read_player(player)
        with_ownership = _boolean(value)
        with turn_given_to(mover, referee):
            seconds = self._seconds(mover, DEFAULT_SECONDS)
            analysis = self._player.analyse(referee, seconds, effort=self._effort())
            return as_gtp(report(self._game, analysis, with_ownership=with_ownership))

    def _seconds(self, player: int, default: float) -> float:
        seconds, clock = self._limits.get("maxTime", default), self._clocks.of(player)
        return min(seconds, clock.seconds_for_move(self._referee.sheet.free)) if clock else seconds

    def _effort(self) -> int | None:
        playouts = min(self._limits.get(name, MAX_EFFORT) for name in COUNT_LIMITS)
        return int(playouts) if playouts < MAX_EFFORT else None

    def _time_settings(self, main: str, period: str, moves: str | None = None) -> None:
        counted = None if moves is None else _integer(moves)
        self._clocks = GtpClocks(_time(main), _time(period), counted)

    def _time_left(self, player: str, seconds: str, last_argument: str) -> None:
        self._clocks.set_left(notation.read_player(player), _time(seconds), _time(last_argument))

    def _final_score(self) -> str:
        referee = self._referee
        scores = referee.scores
        if referee.outcome and referee.outcome.ending == "resign":
            # The dots-game program recognises a resignation by a lead of zero.
            return f"{notation.write_player(referee.outcome.winners[0])}+0.0"
        playing = [player for player in range(len(scores)) if player not in referee.out]
        first, second, *_ = sorted(playing, key=scores.__getitem__, reverse=True)
        lead = scores[first] - scores[second]
        return f"{notation.write_player(first)}+{lead:.1f}" if lead else "0"

    def _get_rules(self) -> str:
        game = self._game
        rules = {
            "dots": True,
            "dotsCaptureEmptyBase": game.variant.captures_empty_houses,
            "startPos": next(word for word, name in OPENINGS.items() if name == game.opening),
            "startPosIsRandom": game.random_opening,
            "suicide": game.variant.suicide,
        }
        return json.dumps(rules, separators=(",", ":"))

    def _set_rule(self, rule: str, value: str) -> None:
        game = self._game
        match rule:
            case "suicide":
                game.variant.suicide = _boolean(value)
            case "dotsCaptureEmptyBase":
                game.variant.captures_empty_houses = _boolean(value)
            case "startPosIsRandom":
                game.random_opening = _boolean(value)
            case "startPos" if value.upper() in OPENINGS:
                game.opening = OPENINGS[value.upper()]
                if not self._referee.moves:
                    game.restart()
            case "dots" if _boolean(value):
                pass
            case _:
                raise ProtocolError(f"cannot set the rule {rule!r:.40} to {value!r:.40}")

    def _get_param(self, name: str) -> str:
        return f"{(DEFAULT_LIMITS | self._limits)[_limit_named(name)]:.10g}"

    def _set_param(self, name: str, value: str) -> None:
        maximum, limit = LIMITS[_limit_named(name)], _number(value)
        if limit <= 0 or (name in COUNT_LIMITS and limit % 1):
            raise ProtocolError(f"{name} cannot be {value:.40}")
        self._limits[name] = min(limit, maximum)


def _limit_named(name: str) -> str:
    if name not in LIMITS:
        raise ProtocolError(f"unknown parameter {name!r:.40}: choose from {', '.join(LIMITS)}")
    return name


def _integer(word: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", word):
        raise ProtocolError(f"{word!r:.40} is not a whole number of up to six digits")
    return int(word)


def _number(word: str) -> float:
    try:
        if isfinite(number := float(word)):
            return number
    except ValueError:
        pass
    raise ProtocolError(f"{word!r:.40} is not a number")


def _time(word: str) -> float:
    if (seconds := _number(word)) < 0:
        raise ProtocolError(f"a time cannot be {word:.40}")
    return seconds


def _boolean(word: str) -> bool:
    if word.lower() not in ("true", "false"):
        raise ProtocolError(f"{word!r:.40} is neither true nor false")
    return word.lower() == "true"
