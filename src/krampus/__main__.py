"""The `krampus` command, and `python -m krampus`."""

import signal
import sys

_INTERRUPTED = 130


def main() -> None:
    try:
        from krampus import cli

        cli.main()
    except (KeyboardInterrupt, SystemExit) as stop:  # once it has loaded, Typer turns the first into the second
        if isinstance(stop, SystemExit) and stop.code != _INTERRUPTED:
            raise
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # another Ctrl+C would kill Python as it tidies up
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
