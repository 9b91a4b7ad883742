"""The `krampus` command, and `python -m krampus`."""

import sys


def main() -> None:
    try:
        from krampus import cli

        cli.main()
    except KeyboardInterrupt:  # while it is still loading; later, Typer does the same
        sys.exit(130)


if __name__ == "__main__":
    main()
