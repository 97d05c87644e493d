"""`python -m kropki.coach.puzzles.mining`: make the collection, or prove it again."""

from pathlib import Path
from typing import Annotated

import typer

from kropki.coach.puzzles.answers import grade, solve
from kropki.coach.puzzles.mining.run import QUOTAS, MiningRun
from kropki.coach.puzzles.puzzle import COLLECTION, Puzzle, read_collection, write_collection

app = typer.Typer(add_completion=False, no_args_is_help=True)


@app.command()
def mine(
    progress: Annotated[Path, typer.Argument(help="Written after each game, and resumed from.")],
    out: Annotated[Path, typer.Option(help="The collection to write.")] = COLLECTION,
    seed: int = 0,
    games: Annotated[int, typer.Option(min=0, help="Stop after this many games in all.")] = 2000,
) -> None:
    """Play games and search them, until there are enough puzzles of every category."""
    try:
        state = MiningRun.load(progress) if progress.exists() else MiningRun(seed)
    except (OSError, ValueError, KeyError, TypeError):
        raise typer.BadParameter(f"{progress} is not the progress of a mining run") from None
    if state.seed != seed:
        raise typer.BadParameter(f"{progress} was begun with the seed {state.seed}")
    while state.games < games and any(state.wanted(QUOTAS, rules) for rules in QUOTAS):
        state.mine_next_game(QUOTAS)
        state.save(progress)
        typer.echo(f"game {state.games}: {len(state.found)} puzzles", err=True)
    write_collection((puzzle for _, puzzle in state.found), out)
    typer.echo(f"{len(state.found)} puzzles from {state.games} games are in {out}")


@app.command()
def prove(
    collection: Annotated[Path, typer.Argument(exists=True, dir_okay=False)] = COLLECTION,
) -> None:
    """Solve and grade every puzzle again, and fail if any comes out differently."""
    puzzles, failed = read_collection(collection), 0
    for number, puzzle in enumerate(puzzles, 1):
        holds = is_proved(puzzle)
        failed += not holds
        typer.echo(f"{number}/{len(puzzles)} {puzzle.id} {'holds' if holds else 'FAILS'}", err=True)
    typer.echo(f"{len(puzzles) - failed} of {len(puzzles)} puzzles are proved")
    raise typer.Exit(1 if failed else 0)


def is_proved(puzzle: Puzzle) -> bool:
    answers = solve(puzzle.referee, puzzle.goal)
    graded = grade(puzzle.referee, puzzle.goal, answers)
    return bool(answers) and answers == puzzle.answers and graded == puzzle.grade


if __name__ == "__main__":
    app()
