"""Opens one database from several processes, at the same moment."""

import multiprocessing

from kabal.server.store.database import connect


def _open(start, address):
    start.wait()
    connect(address).dispose()


def at_once_in_processes(count, address):
    """Return the processes' exit codes."""
    context = multiprocessing.get_context("spawn")
    start = context.Barrier(count)
    processes = [context.Process(target=_open, args=(start, address)) for _ in range(count)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return [process.exitcode for process in processes]
