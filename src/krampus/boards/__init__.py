"""States as typed, frozen values, for bots that people write. docs/library.md is the manual.

`mall.read(state)` and `sleigh.read(state)` are promised to keep working, with every field of what they give. So these
types are copies, and the rules' own are free to change. Fields may be added, which is why none of them is a tuple.
"""
