"""Each test here tries a few seeds. `FUZZ_SEEDS=0:20000 pytest tests/fuzzing` tries many."""

import faulthandler
import os
import sys
from random import Random

import psutil
import pytest

_MOST_SECONDS, _MOST_NEW_BYTES = 60, 2 << 30


@pytest.fixture
def fuzz():
    """Calls a function with each seed's generator. A hang or a blow-up in memory ends the run."""

    def run(attempt, seeds):
        for seed in range(*map(int, os.environ.get("FUZZ_SEEDS", str(seeds)).split(":"))):
            faulthandler.dump_traceback_later(_MOST_SECONDS, exit=True, file=sys.__stderr__)
            try:
                attempt(Random(seed))
            except Exception as error:
                error.add_note(f"FUZZ_SEEDS={seed}:{seed + 1} repeats this.")
                raise
            finally:
                faulthandler.cancel_dump_traceback_later()

    if sys.platform != "linux":
        yield run
        return
    process = psutil.Process()
    soft, hard = process.rlimit(psutil.RLIMIT_AS)
    if hard == psutil.RLIM_INFINITY:
        process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + _MOST_NEW_BYTES, hard))
    yield run
    process.rlimit(psutil.RLIMIT_AS, (soft, hard))
