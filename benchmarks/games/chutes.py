from dicebook import Game, dice, rule

State = tuple[int, int, int] | str  # who is to roll, their square and the other's; or the winner

PLAYERS = ("first", "second")
DIE = dice.totals("d6")
JUMPS = {
    1: 38, 4: 14, 9: 31, 16: 6, 21: 42, 28: 84, 36: 44, 47: 26, 49: 11, 51: 67,
    56: 53, 62: 19, 64: 60, 71: 91, 80: 100, 87: 24, 93: 73, 95: 75, 98: 78,
}  # fmt: skip


class ChutesForTwo(Game):
    """Two players start off the board, and take turns to roll a die and move that many squares.

    Land at the foot of a ladder and you climb it; land at the top of a chute and you slide down.
    A roll that would pass the last square is lost. The first to get there wins, and on a shortened
    board so does one whose ladder goes past it.
    """

    finish: int = rule(100, label="The last square", low=1, high=100)

    def start(self) -> State:
        return 0, 0, 0

    def rolls(self, state: State) -> dict[int, int]:
        return {} if isinstance(state, str) else DIE

    def move(self, state: tuple[int, int, int], face: int) -> State:
        player, square, other = state
        landing = square + face
        if landing > self.finish:
            return 1 - player, other, square
        to = JUMPS.get(landing, landing)
        if landing == self.finish or to >= self.finish:
            return PLAYERS[player]
        return 1 - player, other, to

    def describe(self, state: State) -> str:
        if isinstance(state, str):
            return state
        player, square, other = state
        return f"{PLAYERS[player]} player to roll, on {square} against {other}"
