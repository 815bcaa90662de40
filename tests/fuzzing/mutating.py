"""Seeded damage that keeps enough of a file's structure to get past its first check."""

import copy
import re

ODD_TEXT = [
    *(
        "",
        " ",
        "\n",
        "\r",
        "\0",
        "\t",
        "\ufeff",
        "\u2028",
        "\x85",
        "\ud800",
        "\udc80",
        "\U0010ffff",
        "🐢",
        "İ",
        "ß",
    ),
    *(
        "e\u0301",
        "\u0301",
        "ﬃ",
        "אב",
        "'",
        "’",
        "l'",
        '"',
        "\\",
        "*",
        "*a" * 19 + "*b",
        "%",
        "{",
        "[",
        "../..",
        "/",
    ),
    *(
        "<s>",
        "</s>",
        "<unk>",
        "<UNK>",
        "<gap>",
        "<num>",
        "a b",
        "a" * 41,
        "a" * 5000,
        "a " * 5000,
        "A.",
        "pin: ",
    ),
    *(
        "nan",
        "inf",
        "-inf",
        "1e999",
        "-1e-999",
        "99",
        "-99",
        "0",
        "-0",
        "-1",
        "1_0",
        "٣",
        "9" * 30,
        "9" * 5000,
    ),
]
ODD_NUMBERS = [0, 1, -1, 2, 7, 255, 2**31, 2**40 - 1, 2**63, 10**400, 0.5, -0.0, 1e-320, 1e308, -1e308]
ODD_VALUES = [None, True, [], {}, [[]], [None], {"": {}}, float("nan"), float("inf"), *ODD_NUMBERS, *ODD_TEXT]


def mutated_tree(chance, tree):
    """Changes, removes or repeats a few of the values in parsed JSON or TOML."""
    root = [copy.deepcopy(tree)]
    for _ in range(chance.choice([1, 1, 1, 2, 4])):
        parent, key = root, 0
        while isinstance(value := parent[key], dict | list) and value and chance.random() < 0.93:
            parent, key = value, chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        kind = chance.random()
        if kind < 0.1 and parent is not root:
            del parent[key]
        elif kind < 0.2 and isinstance(parent, dict):
            parent[chance.choice(ODD_TEXT)] = parent.pop(key)
        elif kind < 0.2:
            parent.append(copy.deepcopy(value))
        elif kind < 0.8 and isinstance(value, str):
            place = chance.randint(0, len(value))
            parent[key] = chance.choice(["", value[:place]]) + chance.choice(ODD_TEXT) + value[place:]
        elif kind < 0.8 and type(value) in (int, float):
            parent[key] = chance.choice(ODD_NUMBERS)
        else:
            parent[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    return root[0]


def mutated_lines(chance, text):
    """Drops, repeats or moves a few lines, or changes a field, often to another of the file's own."""
    lines, own = text.split("\n"), re.findall(r"[^\s=,]+", text)
    for _ in range(chance.choice([1, 1, 2, 5])):
        place, kind = chance.randrange(len(lines)), chance.random()
        if kind < 0.3:
            line = lines.pop(place) if kind < 0.2 and len(lines) > 1 else lines[place]
            if kind > 0.1:
                lines.insert(chance.randint(0, len(lines)), line)
        else:
            fields = re.split(r"([\s=,]+)", lines[place])
            fields[chance.randrange(0, len(fields), 2)] = chance.choice(chance.choice([ODD_TEXT, own]))
            lines[place] = "".join(fields)
    return "\n".join(lines)


def mutated_bytes(chance, data):
    """Headers come first, so early bytes are hit more often."""
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 8])):
        place, kind = int(len(data) * chance.random() ** chance.choice([1, 1, 4])), chance.random()
        if kind < 0.05:
            del data[place : place + chance.choice([1, 8, len(data)])]
        elif kind < 0.5 and data:
            data[place] ^= 1 << chance.randrange(8)
        else:
            size = chance.choice([1, 2, 4, 8, 64])
            patch = chance.choice([bytes(size), b"\xff" * size, b"\x7f" * size, chance.randbytes(size)])
            data[place : place + size] = patch
    return bytes(data)


def encoded(chance, text):
    """As UTF-8, now and then with damaged bytes too."""
    data = text.encode(errors="surrogatepass")
    return mutated_bytes(chance, data) if chance.random() < 0.1 else data
