"""Points that are won or paid on the way to a state."""

from fractions import Fraction
from numbers import Rational
from typing import Any, Self

from dicebook.errors import InputError, shown
from dicebook.exact.mistakes import is_truth

Points = int | Fraction

_MARK = object()  # so that a gain equals no tuple that is a state


class Gain(tuple[object, Points, Any]):
    """Win some points, and carry on from a state: `Gain(points, next_state)`.

    It may stand wherever a next state may, in a `Choice` too. The points are a whole number or a
    `Fraction`. They are negative for a cost, or if an opponent wins them. So the score need not be
    part of the state, and "in the fewest rolls" is `Gain(-1, next_state)` on every roll.

    >>> Gain(5, "banked").points, Gain(5, "banked").state
    (5, 'banked')
    """

    __slots__ = ()  # it is a tuple, since a search hashes millions of them

    def __new__(cls, points: Points, state: Any) -> Self:
        if type(points) is not int:
            if is_truth(points):
                points = int(points)
            elif isinstance(points, Rational):
                points = Fraction(int(points.numerator), int(points.denominator))
            else:
                raise InputError(
                    f"Gain takes the points first, as an int or a Fraction, not {shown(points)}. "
                    "Write Gain(points, next_state)."
                )
        return tuple.__new__(cls, (_MARK, points, state))

    @property
    def points(self) -> Points:
        return self[1]

    @property
    def state(self) -> Any:
        return self[2]

    def __getnewargs__(self) -> tuple[Points, Any]:
        return self.points, self.state

    def __repr__(self) -> str:
        return f"Gain({self.points!r}, {self.state!r})"


def collect(node: Any) -> tuple[Points, Any]:
    """The points of any gains that come first, and what follows them."""
    points: Points = 0
    while type(node) is Gain:
        points, node = points + node.points, node.state
    return points, node
