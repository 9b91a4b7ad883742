"""Keeping users' text as text in a terminal."""

import unicodedata


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return "".join("\ufffd" if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
