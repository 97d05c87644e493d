"""An analyser whose opinions a test dictates."""

from kropki.engine.analysis import Analysis, Choice
from kropki.rules.move import Move


class ScriptedAnalyser:
    """It likes the last free points best, and takes each dot to be worth its entry in `values`.

    `bias` is added for whoever is on turn, as a real search overrates that player.
    """

    def __init__(self, values, bias=0, win=(0.5, 0.5)):
        self.values, self.bias, self.win, self.searches = values, bias, win, []

    def __call__(self, referee, effort, seed):
        self.searches.append((len(referee.moves), effort))
        sheet, scores = referee.sheet, [0, 0]
        for move in referee.moves:
            scores[move.player] += self.values.get(move.point, 0)
        line = [sheet.point(cell) for cell in sheet.cells() if not sheet.control[cell]][::-1]
        margin = scores[referee.turn] - scores[1 - referee.turn] + self.bias
        choices = (Choice(line[0], 1, margin, 0.5, line),)
        return Analysis(Move(line[0]), choices, scores, self.win, (), (), 1)
