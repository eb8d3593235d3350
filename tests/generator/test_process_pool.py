import multiprocessing
import os
import signal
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


INTERRUPTED = """
import multiprocessing, signal, sys, time
from battlespace.generator.process_pool import workers

multiprocessing.set_start_method(sys.argv[1])
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with workers() as pool:
        # On a busy computer, the pool's own thread sees its workers end before it is told to shut down.
        pool.shutdown = lambda wait, shutdown=pool.shutdown: (time.sleep(0.2), shutdown(wait))
        for _ in pool.map(time.sleep, [0] + [60] * 100):
            signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_ctrl_c_with_work_still_waiting_prints_nothing(method):
    done = subprocess.run([sys.executable, "-c", INTERRUPTED, method], capture_output=True, timeout=50)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="its pipes are no plain files")
def test_ctrl_c_while_a_worker_sends_its_result_does_not_hang():
    half_sent = "import os; os.write(pool._result_queue._writer.fileno(), (1000).to_bytes(4)); signal.raise_signal"
    script = INTERRUPTED.replace("signal.raise_signal", half_sent)
    done = subprocess.run([sys.executable, "-c", script, "spawn"], capture_output=True, timeout=50)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal masks")
def test_a_worker_is_deaf_to_ctrl_c_from_its_start():
    with workers() as pool:
        assert signal.SIGINT in pool.submit(signal.pthread_sigmask, signal.SIG_BLOCK, ()).result()
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, ())
