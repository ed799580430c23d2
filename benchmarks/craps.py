from dicebook import Game, dice


class Craps(Game):
    """Roll two dice. A 7 or 11 wins at once, and a 2, 3 or 12 loses. Any other total is your point.

    Keep rolling. You win if your point comes again, and lose if a 7 comes first.
    """

    out: int = 7

    def start(self):
        return "first roll"

    def rolls(self, state):
        return {} if state in ("won", "lost") else dice.totals("2d6")

    def move(self, state, roll):
        if state == "first roll":
            return "won" if roll in (7, 11) else "lost" if roll in (2, 3, 12) else roll
        return "won" if roll == state else "lost" if roll == self.out else state
