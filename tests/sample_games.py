"""Games of each kind, as a reader would write them."""

from dicebook import Choice, Game, dice, rule


class Craps(Game):
    """A 7 or 11 wins at once, and a 2, 3 or 12 loses. Otherwise roll your point before a 7."""

    out: int = 7

    def start(self):
        return "first roll"

    def rolls(self, state):
        return {} if state in ("won", "lost") else dice.totals("2d6")

    def move(self, state, roll):
        if state == "first roll":
            return "won" if roll in (7, 11) else "lost" if roll in (2, 3, 12) else roll
        return "won" if roll == state else "lost" if roll == self.out else state


class StickOrTwist(Game):
    """Add up the rolls of a die, and stop when you like. Past the limit, you score nothing."""

    limit: int = rule(10, label="The limit", low=6, high=100)

    def start(self):
        return "rolling", 0

    def rolls(self, state):
        return dice.totals("d6") if state[0] == "rolling" else {}

    def move(self, state, roll):
        total = state[1] + roll
        if total > self.limit:
            return "over", 0
        return Choice({"stick": ("over", total), "twist": ("rolling", total)})

    def payoff(self, end):
        return end[1]

    def describe(self, state):
        return f"total {state[1]}" if state[0] == "rolling" else str(state[1])

    def draw(self, state):
        return f'<svg viewBox="0 0 200 50"><text y="30">Total: {state[1]}</text></svg>'


class Cootie(Game):
    """A body, then a head, and then the other parts in any order. Each has a face of the die."""

    def start(self):
        return 1, 1, 2, 1, 2, 6

    def rolls(self, needed):
        return dice.totals("d6") if any(needed) else {}

    def move(self, needed, roll):
        if not needed[roll - 1] or any(needed[: min(roll - 1, 2)]):
            return needed
        return tuple(n - (part == roll) for part, n in enumerate(needed, 1))

    def describe(self, needed):
        return f"{sum(needed)} parts to go" if any(needed) else "finished"
