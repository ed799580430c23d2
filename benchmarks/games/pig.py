from dicebook import Choice, Game, dice, rule

# Who is to roll, their score, the other's score and this turn's total; or the winner.
State = tuple[int, int, int, int] | str

PLAYERS = ("first", "second")
DIE = dice.totals("d6")


class TwoPlayerPig(Game):
    """Take turns to roll a die as often as you dare, adding up the rolls.

    Hold, and the turn's total joins your score. Roll a 1, and you lose that total and your turn.
    The first to reach the target wins.
    """

    target: int = rule(100, label="Points to win", low=2, high=200)

    def start(self) -> State:
        return 0, 0, 0, 0

    def rolls(self, state: State) -> dict[int, int]:
        return {} if isinstance(state, str) else DIE

    def move(self, state: tuple[int, int, int, int], face: int) -> Choice | State:
        player, own, other, total = state
        if face == 1:
            return 1 - player, other, own, 0
        total += face
        if own + total >= self.target:
            return PLAYERS[player]
        options = {"roll": (player, own, other, total), "hold": (1 - player, other, own + total, 0)}
        return Choice(options, opponent=player == 1)

    def payoff(self, winner: str) -> bool:
        return winner == "first"

    def describe(self, state: State) -> str:
        if isinstance(state, str):
            return state
        player, own, other, total = state
        return f"{PLAYERS[player]} player on {own} against {other}, with {total} this turn"
