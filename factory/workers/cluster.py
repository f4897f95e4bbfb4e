"""A pool whose workers are those of a Dask cluster."""

import asyncio
import logging
import pickle
import pkgutil
import re
import time
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any

from factory.errors import FactoryError

CONNECT_SECONDS = 10
_CLOSE_SECONDS = 0.5
_RECOUNT_SECONDS = 2.0
_MOST_LOSSES = 8  # of one task, each after Dask has itself tried it on several workers
_ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.%]+\]):(?P<port>[0-9]{1,5})")
_NO_CERTIFICATES = "set its certificates under `distributed.comm.tls` in Dask's configuration"
_CUT_OFF = (OSError, CancelledError, asyncio.CancelledError)

Versions = dict[str, Any] | None  # by name; None where the program is not installed

log = logging.getLogger("factory")


class Cluster:
    """A pool of Dask's workers, which may come and go. A dead one's task goes to another.

    `versions` names the constants, each as `module:NAME`, that every worker must share with us.
    """

    def __init__(self, address: str, versions: Mapping[str, str]) -> None:
        form = _ADDRESS.fullmatch(str(address))
        if not form or int(form["port"]) > 65535:
            raise FactoryError(f"cluster: '{address}' is not an address such as tcp://host:8786")
        try:
            from distributed import Client, Security
        except ImportError:
            raise FactoryError(
                'cluster: this needs Dask. In the project\'s folder, run: pip install ".[cluster]"'
            ) from None
        logging.getLogger("distributed.client").addFilter(_is_no_cancellation)
        self._address = address
        self._probe = _version_probe(dict(versions))
        self._versions = self._probe() or {}
        try:
            # Checked first, since a client that fails on this takes 20 seconds to give up.
            if form[2] == "tls" and not Security().get_connection_args("client")["ssl_context"]:
                raise ValueError(_NO_CERTIFICATES)
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # each protocol fails in ways of its own
            raise FactoryError(f"cluster: cannot reach a scheduler at {address}: {error}") from None
        self._size = 0
        self._counted_at = -_RECOUNT_SECONDS
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    @property
    def size(self) -> int:
        if self._client.status != "running":
            raise self._lost_scheduler()
        if time.monotonic() - self._counted_at >= _RECOUNT_SECONDS:
            self._counted_at = time.monotonic()
            self._client.loop.add_callback(self._count_workers)
        return max(self._size, 1)

    def submit(self, function: Callable[[Any], Any], task: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()  # so it cannot be cancelled while it is being set
        self._client.loop.add_callback(self._carry_out, function, task, future)
        return future

    def close(self) -> None:
        """Leave. The scheduler forgets the tasks of a client that has gone."""
        with suppress(OSError):
            self._client.close(timeout=_CLOSE_SECONDS)

    def _check_workers(self) -> None:
        answers = self._client.run(self._probe, on_error="ignore")
        for worker, versions in answers.items():
            self._check_versions(worker, versions)
        self._size = len(answers)
        if not answers:
            log.warning("Waiting for a worker to join %s.", self._address)

    def _check_versions(self, worker: str, theirs: Versions) -> None:
        if theirs is None:
            raise FactoryError(f"cluster: worker {worker} does not have this release installed")
        for name, ours in self._versions.items():
            if theirs[name] != ours:
                raise FactoryError(
                    f"cluster: worker {worker} has {name} version {theirs[name]}, but this machine"
                    f" has {ours}. Install the same release everywhere"
                )

    # These two run on the client's event loop, so that a slow network never holds up Ctrl-C.

    async def _count_workers(self) -> None:
        with suppress(OSError, AttributeError):  # a closed client has no scheduler
            size = sum((await self._client.scheduler.ncores()).values())
            if self._size and not size:
                log.warning("Waiting for a worker to join %s.", self._address)
            self._size = size

    async def _carry_out(self, function: Any, task: Any, future: Future[Any]) -> None:
        from distributed import KilledWorker

        try:
            call = _checked_call(pickle.dumps((function, task)), self._probe, self._versions)
            for _ in range(_MOST_LOSSES):
                with suppress(KilledWorker):
                    worker, versions, result = await self._client.submit(call, pure=False)
                    self._check_versions(worker, versions)
                    future.set_result(result)
                    return
            raise FactoryError("cluster: every worker that takes one of the batches dies")
        except BaseException as error:
            running = self._client.status == "running" and not isinstance(error, _CUT_OFF)
            future.set_exception(error if running else self._lost_scheduler())

    def _lost_scheduler(self) -> FactoryError:
        return FactoryError(
            f"cluster: lost the scheduler at {self._address}. The finished work is saved, and the"
            " same command goes on from there"
        )


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """Filter out the traceback that Dask logs if it is closed while seeking a lost scheduler."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


# Dask sends a nested function by value, so these two work where this module is absent or differs.


def _version_probe(homes: dict[str, str]) -> Callable[[], Versions]:
    def versions() -> Versions:
        try:
            return {name: pkgutil.resolve_name(home) for name, home in homes.items()}
        except (ImportError, AttributeError):
            return None

    return versions


def _checked_call(
    call: bytes, probe: Callable[[], Versions], expected: Versions
) -> Callable[[], tuple[str, Versions, Any]]:
    """Do a task on a worker, after checking its versions, since it may have just joined."""

    def task_of_factory() -> tuple[str, Versions, Any]:
        from distributed import get_worker

        worker, versions = get_worker().address, probe()
        if versions != expected:
            return worker, versions, None
        try:
            function, task = pickle.loads(call)
        except (ImportError, AttributeError, TypeError):  # the same results, from other code
            return worker, None, None
        return worker, versions, function(task)

    return task_of_factory
