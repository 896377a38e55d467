"""Saved states of earlier folds, so that one more update does not mean folding years of them again."""

import pickle
import threading
import zlib
from collections import OrderedDict

from bot.core.work import PersonStatus
from bot.tracking.tracker import WorkTracker


class Checkpoints:
    """A cache of fold states in this process. Each key stands for all the input so far, so none is ever stale."""

    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes
        self._saved: OrderedDict[int, bytes] = OrderedDict()
        # Folds run in threads.
        self._lock = threading.Lock()

    def get(self, key: int) -> tuple[WorkTracker, PersonStatus] | None:
        """A copy of the saved state, which the caller may go on changing."""
        with self._lock:
            if key not in self._saved:
                return None
            self._saved.move_to_end(key)
            packed = self._saved[key]
        tracker, standing = pickle.loads(zlib.decompress(packed))
        return tracker, standing

    def save(self, key: int, tracker: WorkTracker, standing: PersonStatus) -> None:
        """Saves a state, and drops the least recently used ones if the cache is full."""
        packed = zlib.compress(pickle.dumps((tracker, standing)), level=1)
        with self._lock:
            self._room += len(self._saved.pop(key, b"")) - len(packed)
            self._saved[key] = packed
            while self._room < 0:
                self._room += len(self._saved.popitem(last=False)[1])
