"""Measuring, and printing what was measured."""

import gc
import os
import subprocess
import sys
import tracemalloc
from time import process_time


def race(entrants, check=lambda name, result: None, rounds=3, spare=()):
    """Each entrant's best CPU time, interleaved. Far slower ones in `spare` run only once."""
    best = {}
    for _ in range(rounds):
        for name, work in entrants.items():
            if name in best and name in spare and best[name] > 2 * min(best[n] for n in spare):
                continue
            gc.collect()
            began = process_time()
            result = work()
            seconds = process_time() - began
            if name not in best:
                check(name, result)
            best[name] = min(seconds, best.get(name, seconds))
            del result
    return best


def repeated(work, count):
    return lambda: [work() for _ in range(count)][-1]


def import_seconds(module, cache, **variables):
    """The time of an import in a new process. Only the first one compiles, into `cache`."""
    code = f"from time import process_time as t; a = t(); import {module}; print(t() - a)"
    environment = os.environ | variables | {"PYTHONPYCACHEPREFIX": str(cache)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return float(subprocess.check_output([sys.executable, "-c", code], env=environment))


def peak_memory(work):
    gc.collect()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def versus(times, names):
    """How gridmaze compares with the fastest of `names`."""
    name = min(names, key=times.__getitem__)
    ratio = times[name] / times["gridmaze"]
    verdict = f"{ratio:.1f}x faster" if ratio >= 1 else f"{1 / ratio:.1f}x slower ({ratio:.2f})"
    return f"{verdict} than {name} ({times[name] * 1000:,.4g} ms)"


def report(workload, *facts):
    print(f"{workload:36}", "; ".join(facts), flush=True)
