import os
import subprocess
import sys

import pytest

from battlespace.generator.process_pool import WorkerLost, workers

WAITING = """
import time
from battlespace.generator.process_pool import workers

with workers() as pool:
    print(pool.submit(abs, -1).result(), flush=True)
    pool.submit(time.sleep, 60).result()
"""


def test_a_worker_that_dies_gives_a_plain_message():
    with pytest.raises(WorkerLost, match="Nothing was written"), workers() as pool:
        pool.submit(os._exit, 1).result()


def test_killing_the_program_ends_its_workers():
    with subprocess.Popen([sys.executable, "-c", WAITING], stdout=subprocess.PIPE, text=True) as program:
        assert program.stdout.readline() == "1\n"
        program.kill()
        # The workers share the pipe, so it closes only when the last of them has ended.
        assert program.communicate(timeout=30)[0] == ""
