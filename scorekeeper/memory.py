"""Work that need not be done twice. A key holds all that its value depends on, so nothing goes stale."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

V = TypeVar("V")


class Memory(Generic[V]):
    """Like `lru_cache`, where the key is not the arguments. Threads share the values: never change one."""

    def __init__(self, room: int, size: Callable[[V], int] = lambda value: 1) -> None:
        self._room, self._size, self._lock = room, size, threading.Lock()
        self._values: OrderedDict[Hashable, V] = OrderedDict()

    def find(self, key: Hashable) -> V | None:
        with self._lock:
            if (value := self._values.get(key)) is not None:
                self._values.move_to_end(key)
        return value

    def keep(self, key: Hashable, value: V) -> V:
        with self._lock:
            if key not in self._values:
                self._values[key] = value
                self._room -= self._size(value)
            while self._room < 0:
                self._room += self._size(self._values.popitem(last=False)[1])
        return value

    def recall(self, key: Hashable, work_out: Callable[[], V]) -> V:
        return self.keep(key, work_out()) if (value := self.find(key)) is None else value


class Same:
    """As a key, it stands for this very object, which must never change."""

    def __init__(self, thing: object) -> None:
        self._thing = thing

    def __hash__(self) -> int:
        return id(self._thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other._thing is self._thing
