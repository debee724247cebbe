"""waitress, set up for a lecture hall: hundreds of connections that each ask for little."""

import logging
import re
import socket
import sys
import time
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from webapp.limits import LIMITS
from webapp.player.link import PAGES

THREADS_FOR_PAGES = 2  # besides those that may be waiting or exporting
REST_FOR_EACH_CONNECTION = 25e-6  # seconds
LARGE_BACKLOG = 2**16  # bytes of a reply that are waiting to be sent
SPARE_FILES = 100
# A place or a jump beyond the recording has to be estimated, so it does not count as a frame.
MAY_BE_SLOW = re.compile("(?:^|&)(?:at=|square=|call=|go=(?!forward|back))")
LONGEST_TURN = 0.001  # seconds for which a slow request can keep a frame from the interpreter


class _Channel(HTTPChannel):
    def writable(self) -> bool:
        # A thread sends its own reply. If the main loop offers to help, it spins over every
        # connection while that thread waits for the interpreter, and all the hall waits too.
        if self.requests and self.total_outbufs_len < LARGE_BACKLOG:
            return bool(self.will_close)
        return bool(self.total_outbufs_len or self.will_close or self.close_when_flushed)


class _Server(TcpWSGIServer):
    channel_class = _Channel
    _map: dict[int, Any]

    def run(self) -> None:
        # Frames have one thread to themselves. So they never queue behind a slow request, and
        # they do not spend their time handing the interpreter to each other.
        self._frames = ThreadedTaskDispatcher()
        self._frames.set_thread_count(1)
        while True:
            wasyncore.loop(timeout=1, map=self._map, use_poll=True, count=1)
            # Each round looks at every connection, so in a crowd it pays to let requests gather.
            time.sleep(REST_FOR_EACH_CONNECTION * len(self._map))

    def handle_accept(self) -> None:
        # A class arrives all at once, so take everybody who is waiting.
        connections = -1
        while connections < len(self._map) < self.adj.connection_limit:
            connections = len(self._map)
            super().handle_accept()

    def add_task(self, task: Any) -> None:
        (self._frames if _is_frame(task.requests[0]) else self.task_dispatcher).add_task(task)

    def maintenance(self, now: int) -> None:
        # A browser opens up to six connections to load a page, and then uses one of them.
        is_crowded = len(self._map) > self.adj.connection_limit // 2
        self.adj.channel_timeout = 1 if is_crowded else 120
        super().maintenance(now)


def _is_frame(request: Any) -> bool:
    if request.error or request.headers.get("HX_REQUEST_TYPE") != "partial":
        return False
    return request.path in PAGES and not MAY_BE_SLOW.search(request.query)


def serve_for_ever(app: Flask, listener: socket.socket) -> None:
    # A queue of requests is normal in a lecture hall, and not worth a warning each time.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    sys.setswitchinterval(LONGEST_TURN)
    _Server(
        app,
        _sock=listener,
        sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
        bind_socket=False,
        threads=THREADS_FOR_PAGES + LIMITS.waiting_requests + LIMITS.exports,
        connection_limit=_connections_possible(),
        cleanup_interval=1,
        max_request_body_size=2 * LIMITS.request_bytes,
    ).run()


def _connections_possible() -> int:
    if sys.platform == "win32":
        return 500  # Python's select() there takes 512 sockets.
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = LIMITS.connections + SPARE_FILES
    if 0 <= allowed < wanted:
        allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
        return allowed - SPARE_FILES
    return LIMITS.connections
