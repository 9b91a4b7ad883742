"""A real server, in a process of its own, on loopback."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

SEEDED = (sys.executable, str(Path(__file__).parent / "seeded_server.py"))


class Server:
    """`with Server(folder) as server:`. It can be killed and started again, on the same port."""

    def __init__(self, folder, command=(sys.executable, "-m", "krampus"), flags=(), port=0, **popen):
        self.folder, self.command, self.flags, self.port, self.popen = folder, list(command), list(flags), port, popen

    def start(self):
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115 (it lives as long as the process)
        flags = ["serve", "--port", str(self.port), "--data", str(self.folder), "--no-browser"]
        self.process = subprocess.Popen(
            self.command + flags + self.flags, stdout=subprocess.PIPE, stderr=self._errors, text=True, **self.popen
        )
        greeting = self.process.stdout.readline() + self.process.stdout.readline()
        found = re.search(r"(http://127\.0\.0\.1:(\d+))/#owner=(\w+)", greeting)
        assert found, f"the server did not start: {greeting}{self.errors()}"
        self.owner_link, self.url, self.port, self.owner_key = found[0], found[1], int(found[2]), found[3]
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.http.get("/healthz").raise_for_status()
        return self

    def errors(self):
        """All that it has written to stderr."""
        self._errors.seek(0)
        return self._errors.read()

    def wait(self, seconds=60):
        """Its exit code, once the processes that it started have gone too, and can write no more errors."""
        self.process.communicate(timeout=seconds)
        return self.process.returncode

    def kill(self):
        self.http.close()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self._errors.close()
