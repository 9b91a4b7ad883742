"""`python -m krampus` is the `krampus` command."""

from krampus.cli import main

if __name__ == "__main__":
    main()
