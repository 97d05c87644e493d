"""A puzzle's goal by plain minimax, which tries every move and asks only the referee."""

from kropki.rules.move import Move


def free_points(referee):
    sheet = referee.sheet
    return [sheet.point(cell) for cell in sheet.cells() if not sheet.control[cell]]


class BruteForce:
    def __init__(self, referee, goal):
        self.referee, self.goal, self.solver = referee, goal, referee.turn
        self.start = self.lead()

    def lead(self):
        figures = self.referee.area if self.goal.kind == "area" else self.referee.sheet.captured
        return figures[self.solver] - figures[1 - self.solver]

    def after(self, point, question, moves):
        self.referee.play(Move(point))
        answer = question(moves)
        self.referee.undo()
        return answer

    def right_moves(self, moves):
        return [p for p in free_points(self.referee) if self.after(p, self.was_right, moves)]

    def was_right(self, moves):
        replies = free_points(self.referee)
        if self.goal.kind != "save":
            if self.lead() - self.start >= self.goal.amount:
                return True
            if moves == 1 or not replies:
                return False
        return all(self.after(reply, self.can_go_on, moves - 1) for reply in replies)

    def can_go_on(self, moves):
        sheet, points = self.referee.sheet, free_points(self.referee)
        if self.goal.kind == "save":
            if any(sheet.held[sheet.cell(p)] == 2 - self.solver for p in self.goal.points):
                return False
            if not moves or not points:
                return True
        return any(self.after(point, self.was_right, moves) for point in points)

    def check(self, answers, moves):
        assert list(answers) == self.right_moves(moves)
        for point, (reply, rest) in answers.items():
            if reply:
                self.referee.play(Move(point))
                self.after(reply, lambda left, rest=rest: self.check(rest, left), moves - 1)
                self.referee.undo()
