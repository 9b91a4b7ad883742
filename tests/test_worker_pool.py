"""How worker processes start and end."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs signal masks")

# A worker imports this before it opens the pool's locks. It stays there until it is told to end, and then goes on.
SLOW_TO_START = """
import os, signal

if __name__ == "__main__":
    from krampus.core.worker_pool import WorkerPool

    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGUSR1})
    with WorkerPool(1) as pool:
        pool.submit(abs, 0)
        signal.sigwait({signal.SIGUSR1})
    os._exit(0)  # a lock that outlived the pool would now be reported as leaked
else:
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})
    os.kill(os.getppid(), signal.SIGUSR1)
    signal.sigwait({signal.SIGTERM})
"""


def test_a_programs_first_workers_are_born_with_ctrl_c_blocked():
    script = (
        "import signal; from krampus.core.worker_pool import WorkerPool\n"
        "with WorkerPool(1) as pool:"
        " assert signal.SIGINT in pool.submit(signal.pthread_sigmask, signal.SIG_BLOCK, []).result()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_worker_that_is_still_starting_when_its_pool_closes_goes_quietly(tmp_path):
    (script := tmp_path / "slow_to_start.py").write_text(SLOW_TO_START, encoding="utf-8")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
