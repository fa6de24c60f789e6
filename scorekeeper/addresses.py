from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=1000)
def address(name: str, *args: int | str) -> str:
    """`reverse` is slow enough to be a tenth of a page."""
    return reverse(name, args=args)
