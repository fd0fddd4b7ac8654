"""Prometheus metrics. No label names a table, a game or a person."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Info,
    ProcessCollector,
    disable_created_metrics,
    start_http_server,
)

from standoff.engine.build import BUILD
from standoff.engine.errors import SetupError
from standoff.server.address import listen_error_text
from standoff.tables.registry import TableRegistry

TICK_SECONDS = 1.0

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5)

disable_created_metrics()  # type: ignore[no-untyped-call]


class Metrics:
    def __init__(self) -> None:
        own = self.registry = CollectorRegistry()
        ProcessCollector(registry=own)
        build = Info("standoff_build", "The release that is running.", registry=own)
        build.info({"version": version("standoff"), "build": BUILD})

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"standoff_{name}", meaning, labels, registry=own)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"standoff_{name}", meaning, registry=own)

        def histogram(name: str, meaning: str, *labels: str) -> Histogram:
            return Histogram(f"standoff_{name}", meaning, labels, registry=own, buckets=_BUCKETS)

        self.requests = counter("requests", "HTTP requests answered.", "method", "route", "status")
        self.request_seconds = histogram("request_seconds", "The time to answer one.", "route")
        self.sockets = gauge("sockets", "WebSockets that are open.")
        self.sockets_opened = counter("sockets_opened", "WebSockets asked for.")
        self.tables = gauge("tables_in_memory", "Tables in this process's memory.")
        self.moves = counter("moves", "Rows of moves that this process has stored.")
        self.commit_seconds = histogram("commit_seconds", "The time to make a commit durable.")
        self.failures = counter("database_failures", "Reads and writes that failed.")
        self.lag_seconds = histogram("lag_seconds", "How late the server woke, tried each second.")

    def instrument(self, registry: TableRegistry) -> None:
        self.tables.set_function(lambda: registry.in_memory)
        registry.store.on_commit = self._on_commit
        registry.store.executor.on_failure = self.failures.inc

    def _on_commit(self, seconds: float, moves: int) -> None:
        self.commit_seconds.observe(seconds)
        self.moves.inc(moves)

    async def measure_lag(self) -> None:
        """Every table waits for one event loop, so this is the first sign of too much load."""
        while True:
            due = time.perf_counter() + TICK_SECONDS
            await asyncio.sleep(TICK_SECONDS)
            self.lag_seconds.observe(max(0, time.perf_counter() - due))

    @contextmanager
    def served(self, port: int) -> Iterator[str]:
        """On loopback and a port of its own: at a quiet server, any count shows a secret move."""
        try:
            server, _ = start_http_server(port, "127.0.0.1", self.registry)
        except OSError as error:
            raise SetupError(
                f"Cannot serve metrics on port {port}: {listen_error_text(error)}. "
                "Try another --metrics-port."
            ) from None
        with server:
            try:
                yield f"http://127.0.0.1:{server.server_port}/metrics"
            finally:
                server.shutdown()
