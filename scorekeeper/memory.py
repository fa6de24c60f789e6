"""Work that need not be done twice. A key holds all that its value depends on, so nothing goes stale."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

V = TypeVar("V")


class Memory(Generic[V]):
    """Like `lru_cache`, where the key is not the arguments. Threads share the values: never change one."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._values: OrderedDict[Hashable, V] = OrderedDict()

    def find(self, key: Hashable) -> V | None:
        with self._lock:
            if (value := self._values.get(key)) is not None:
                self._values.move_to_end(key)
        return value

    def keep(self, key: Hashable, value: V) -> V:
        with self._lock:
            self._values[key] = value
            if len(self._values) > self._most:
                self._values.popitem(last=False)
        return value

    def recall(self, key: Hashable, work_out: Callable[[], V]) -> V:
        return self.keep(key, work_out()) if (value := self.find(key)) is None else value
