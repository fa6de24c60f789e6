"""Points are exact: whole numbers, or decimals on a plain sheet."""

from decimal import Decimal

Points = int | Decimal

# Together these keep a full sheet's total within the 15 digits that a JSON number carries exactly.
MOST_POINTS = 99_999_999
DECIMAL_PLACES = 4


def exact(number: Points | float) -> Points:
    """The number as written, and an int whenever it is whole."""
    if isinstance(number, int):
        return number
    decimal = Decimal(str(number))
    return int(decimal) if decimal == decimal.to_integral_value() else decimal


def to_json(points: Points) -> int | float:
    points = exact(points)
    return points if isinstance(points, int) else float(points)


def show(points: Points | float, *, signed: bool = False) -> str:
    points = exact(points)
    sign = "−" if points < 0 else "+" if signed and points > 0 else ""
    digits = abs(points) if isinstance(points, int) else f"{abs(points).normalize():f}"
    return f"{sign}{digits}"
