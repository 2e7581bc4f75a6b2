"""Numbers that mean what was typed.

A float stands for the shortest decimal that rounds to it, so 0.1 is one tenth.
Solvers multiply everything by a power of ten and work in whole numbers.
"""

from decimal import Decimal, InvalidOperation
from fractions import Fraction
from math import lcm, log
from numbers import Integral
from typing import TypeAlias

import numpy as np

from fourfold.core import InputError, limits
from fourfold.core.errors import quoted

Exact: TypeAlias = int | Fraction
"""A number with a finite decimal form: an int when it is whole."""

Number: TypeAlias = int | float | str | Decimal | Fraction
"""Whatever a user may give as a number."""

Portable: TypeAlias = int | float | str
"""A number as JavaScript can read it: text if a float would round it. Equal ones look alike."""

TOO_LARGE = 10**limits.DIGITS


def exact(value: object, name: str = "a number") -> Exact:
    """The exact value of a number as it was typed.

    >>> exact(0.3) - exact("0.1") == exact(0.2)
    True
    """
    number: Exact
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
    elif isinstance(value, Fraction):
        number = value
    else:
        number = Fraction(_parse(value, name))
    if abs(number) >= TOO_LARGE or TOO_LARGE % number.denominator:
        raise _too_long(name)
    return number.numerator if number.denominator == 1 else number


def _parse(value: object, name: str) -> Decimal:
    try:
        readable = isinstance(value, str | float | Decimal | np.floating)
        decimal = Decimal(str(value) if readable else "nan")
    except InvalidOperation:
        decimal = Decimal("nan")
    if not decimal.is_finite():
        raise InputError(f"{name} must be a finite number, not {quoted(value)}")
    if (decimal and abs(decimal.adjusted()) > limits.DIGITS) or len(str(value)) > 4 * limits.DIGITS:
        raise _too_long(name)
    return decimal or Decimal(0)


def _too_long(name: str) -> InputError:
    return InputError(
        f"{name} must be a decimal of at most {limits.DIGITS} digits on each side of its point"
    )


def places_of(*numbers: Exact) -> int:
    """How many decimal places it takes to write all these numbers."""
    denominator = lcm(*(number.denominator for number in numbers))
    twos = (denominator & -denominator).bit_length() - 1
    return max(twos, round(log(denominator >> twos, 5)))  # the rest is a power of five


def scaled(number: Exact, places: int) -> int:
    """The number times `10**places`, which must be whole."""
    return int(number.numerator * 10**places // number.denominator)


def unscaled(whole: int, places: int) -> Exact:
    """The number that `scaled` made whole."""
    number = Fraction(int(whole), 10**places)
    return number.numerator if number.denominator == 1 else number


def spelled(number: Exact) -> str:
    """The number in plain decimals.

    >>> spelled(Fraction(-1, 40))
    '-0.025'
    """
    places = places_of(number)
    digits = str(abs(scaled(number, places))).rjust(places + 1, "0")
    sign = "-" if number < 0 else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places else sign + digits


def fits_float(number: Exact) -> bool:
    """Whether the nearest float stands for exactly this number."""
    return Decimal(repr(float(number))).as_integer_ratio() == number.as_integer_ratio()


def portable(value: object, name: str = "a number") -> Portable:
    """A number in its portable form. Text gets there with no fraction made, which is quicker.

    >>> portable("2.50e+00"), portable("3e2"), portable("1.000000000000000056e-01")
    (2.5, 300, '0.1000000000000000056')
    """
    is_text = isinstance(value, str | float | Decimal)
    decimal = _parse(value, name) if is_text else Decimal(spelled(exact(value, name)))
    whole, _, fraction = f"{decimal:f}".partition(".")
    fraction = fraction.rstrip("0")
    if max(len(whole.lstrip("-")), len(fraction)) > limits.DIGITS:
        raise _too_long(name)
    text = f"{whole}.{fraction}" if fraction else whole
    if Decimal(repr(float(text))) != decimal:
        return text
    return float(text) if fraction else int(text)
