"""All the background work of one server process, behind one door."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from webapp.errors import BusyError
from webapp.forecast import Forecast, forecast_of, mistakes
from webapp.limits import Limits
from webapp.runs.run import Run
from webapp.trace.store import Store
from webapp.work.answers import ResultQueue
from webapp.work.recorder import SECONDS_BETWEEN_LOOKS, Recorder

Result = TypeVar("Result")

log = logging.getLogger(__name__)


def _forecast_with_mistakes(run: Run) -> Forecast:
    """What each mistake costs is worked out here too, rather than by the first frame to show it."""
    for mistake in mistakes(run):
        _ = mistake.cost
    return forecast_of(run)


class BackgroundWork:
    def __init__(self, cache_folder: Path, limits: Limits) -> None:
        self.limits = limits
        store = Store(cache_folder, limits.store_megabytes * 2**20)
        self.recorder = Recorder(store, limits, self._is_too_long)
        self.forecasts: ResultQueue[Run, Forecast] = ResultQueue(_forecast_with_mistakes, limits)
        self._waiting_room = threading.BoundedSemaphore(limits.waiting_requests)
        self._exports = threading.BoundedSemaphore(limits.exports)

    def forecast(self, run: Run) -> Forecast | None:
        """What the plain search of a knight's run will find, or None until that is worked out."""
        return self.forecasts.ask(run if run.strategy == "plain" else run.but(strategy="plain"))

    def wait_for(
        self, look: Callable[[], Result], is_ready: Callable[[Result], bool], seconds: float
    ) -> Result:
        """Look until the result is ready or the time is up. Few requests may wait at once."""
        result = look()
        if not seconds or is_ready(result) or not self._waiting_room.acquire(blocking=False):
            return result
        try:
            deadline = time.monotonic() + seconds
            while not is_ready(result) and time.monotonic() < deadline:
                time.sleep(SECONDS_BETWEEN_LOOKS)
                result = look()
        finally:
            self._waiting_room.release()
        return result

    @contextlib.contextmanager
    def export_slot(self) -> Iterator[None]:
        if not self._exports.acquire(blocking=False):
            raise BusyError
        try:
            yield
        finally:
            self._exports.release()

    def _is_too_long(self, run: Run) -> bool | None:
        if run.problem != "knight" or run.strategy != "plain":
            return False
        try:
            forecast = self.forecast(run)
        except BusyError:
            return None
        except Exception:
            log.exception("The forecast of %s failed, so the run is recorded as usual.", run.name)
            return False
        return forecast.cost.low > self.limits.placements if forecast else None
