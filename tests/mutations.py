"""Nearly good data: a sound JSON value with a few parts spoiled."""

import copy

# fmt: off
ODD = (
    None, True, False, 0, 1, -1, 2, 3, 7, 12, 100, 10**6, 2**31, 2**63, -(2**64), 10**400, 0.5, 1e308, float("nan"),
    "", " ", "0", "end", "a:1:2", "x" * 5000, "\x00", "\ud800", "\u202e", "²", "İ", "🎄", "{0}{name}", "%s", "<b>", "'",
    [], [None], [[]], [0, 0], ["a", "a"], {}, {"": None}, {"\ud800": 1},
)
# fmt: on


def _places(value):
    """Each container with each of its keys. A long list counts as a short one, or steps would get all the attention."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    for key in keys[:: 1 + len(keys) // 20]:
        yield value, key
        yield from _places(value[key])


def mutated(value, rng):
    root = [copy.deepcopy(value)]
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        places = list(_places(root))
        # Near the top more often than its few places would give.
        holder, key = rng.choice(rng.choice([places, [at for at in places if at[0] is root[0]] or places]))
        old, whim = holder[key], rng.random()
        if whim < 0.1 and holder is not root:
            del holder[key]
        elif whim < 0.2 and isinstance(holder, list) and holder is not root:
            holder.insert(key, copy.deepcopy(old))
        elif whim < 0.3 and isinstance(old, list | str):
            holder[key] = old[: rng.randint(0, len(old))]
        elif whim < 0.5:
            holder[key] = copy.deepcopy(rng.choice([at[name] for at, name in places if type(at[name]) is type(old)]))
        else:
            alike = [odd for odd in ODD if type(odd) is type(old)]
            holder[key] = copy.deepcopy(rng.choice(rng.choice([ODD, alike or ODD])))
    return root[0]


def garbled(data, rng):
    """Bytes with a stretch cut out, or replaced."""
    at = rng.randint(0, len(data))
    patch = rng.choice([b"", rng.randbytes(3), b"[" * 5000, b"9" * 5000, b"\xef\xbb\xbf", b'"', b"\\"])
    return data[:at] + patch + data[at + rng.choice([0, 1, 20, len(data)]) :]
