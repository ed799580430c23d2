"""Results as the caller gets them: fractions that print at any length, and rounded decimals."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from math import gcd, inf
from numbers import Integral, Rational
from typing import NamedTuple, Self

from dicebook.errors import InputError, shown

PRINTABLE_BITS = 14_000  # Python refuses to print an integer of more than 4,300 digits
MAX_PLACES = 1_000
SHORT = 10**12


class LongFraction(Fraction):
    """A Fraction in every way, but it prints by way of Decimal, which has no limit on digits."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Fraction({Decimal(self.numerator)}, {Decimal(self.denominator)})"

    def __str__(self) -> str:
        top = str(Decimal(self.numerator))
        return top if self.denominator == 1 else f"{top}/{Decimal(self.denominator)}"

    def __format__(self, spec: str, /) -> str:
        return super().__format__(spec) if spec else str(self)


class Rounded(Fraction):
    """A number that is right to so many places. It is a Fraction, but it prints as a decimal.

    >>> Rounded.of(Fraction(2, 3), 4), Rounded.of(Fraction(2, 3), 4) * 10_000
    (0.6667, Fraction(6667, 1))
    """

    __slots__ = ()

    @classmethod
    def of(cls, number: Fraction, places: int) -> Self:
        return cls(round(number, places))

    def __repr__(self) -> str:
        digits = self.numerator.bit_length() + self.denominator.bit_length()
        return f"{Context(prec=digits).divide(self.numerator, self.denominator):f}"

    __str__ = __repr__

    def __format__(self, spec: str, /) -> str:
        return format(Decimal(str(self)), spec or "f")


def fraction(numerator: int, denominator: int) -> Fraction:
    return printable(Fraction(numerator, denominator))


def smooth_fraction(numerator: int, denominator: int, primes: int) -> Fraction:
    """A fraction where each prime factor of the denominator divides the far shorter `primes`.

    Fraction's own search for a common factor takes a time that is the square of the length.

    >>> smooth_fraction(-7 * 2**90 * 3, 6**100, 6) == Fraction(-7, 2**10 * 3**99)
    True
    """
    if not numerator:
        return Fraction()
    while (shared := gcd(primes, numerator, denominator)) > 1:
        numerator, denominator, primes = numerator // shared, denominator // shared, shared**2
    return printable(Fraction(_LowestTerms(numerator, denominator)))  # type: ignore[call-overload]


@Rational.register
class _LowestTerms(NamedTuple):
    """Fraction trusts any other Rational to be in its lowest terms."""

    numerator: int
    denominator: int


def printable(value: Fraction) -> Fraction:
    bits = max(value.numerator.bit_length(), value.denominator.bit_length())
    return LongFraction(value) if bits > PRINTABLE_BITS else value


def brief(value: Fraction | Decimal | float) -> str:
    """Six figures of a number of any size.

    >>> brief(Fraction(2, 3)), brief(Fraction(10**400)), brief(Fraction(1, 2**6000))
    ('0.666667', '1e+400', '6.60733e-1807')
    """
    if value == inf:
        return "infinite"
    top, bottom = value.as_integer_ratio()
    context = Context(prec=6, Emin=MIN_EMIN, Emax=MAX_EMAX)
    figures = context.divide(Decimal(top), Decimal(bottom)).normalize(context)
    return f"{figures:f}" if -5 < figures.adjusted() < 6 else f"{figures:e}"


def in_full_if_short(value: Fraction | float) -> str:
    if not isinstance(value, Fraction):
        return brief(value)
    if max(abs(value.numerator), value.denominator) >= SHORT:
        return f"≈ {brief(value)}"
    return str(value) if value.denominator == 1 else f"{value} ≈ {brief(value)}"


def checked_places(places: int) -> int:
    """As Python's own integer, since numpy's overflow."""
    whole = isinstance(places, int | Integral) and not isinstance(places, bool)
    if not whole or not 0 <= places <= MAX_PLACES:
        raise InputError(
            f"places must be a whole number from 0 to {MAX_PLACES:,}, not {shown(places)}."
        )
    return int(places)


def units(places: int, error: int) -> int:
    """How many units to count to 1, so that `error` of them is a quarter of the last place."""
    power: int = 10**places
    return 4 * error * power


def rounded(numerator: int, denominator: int, places: int) -> Decimal:
    """This adds at most half of the last place to the error."""
    sign, digits, _ = Decimal(round(Fraction(numerator * 10**places, denominator))).as_tuple()
    return Decimal((sign, digits, -places))
