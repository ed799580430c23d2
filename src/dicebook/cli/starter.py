from dicebook import Game, dice, rule


class RaceToTheFinish(Game):
    """Put a counter on square 0. Roll a die, and move that many squares.

    You win if you land exactly on the finish, and lose if you go past it.
    """

    # A parameter: change it with -p finish 20. The label and the limits are optional.
    finish: int = rule(10, label="The finish is square", low=1, high=1000)

    def start(self):
        # A state is all that you would write down, to carry on the game later.
        return 0

    def rolls(self, square):
        # Each roll with its number of ways, or {} once the game is over.
        return {} if square >= self.finish else dice.totals("d6")

    def move(self, square, roll):
        # The next state. Where a player decides, return Choice({label: state, ...}).
        return square + roll

    def describe(self, square):
        # A state in words. Endings with the same words are one outcome.
        if square < self.finish:
            return f"square {square}"
        return "won" if square == self.finish else "lost"
