"""Times `lmbuild estimate` beside `lmplz` and `build_binary`, on the same sentences.

python benchmarks/build_speed.py SENTENCES --kenlm FOLDER_OF_PROGRAMS --words 4 40
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def seconds(*command: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def write_spread_sample(sentences: Path, target: Path, words: float) -> int:
    """Takes lines evenly from the whole file, and returns how many tokens they have."""
    with sentences.open("rb") as file:
        share = min(1.0, words / sum(line.count(b" ") + 1 for line in file))
    written = 0
    with sentences.open("rb") as file, target.open("wb") as output:
        for number, line in enumerate(file):
            if int((number + 1) * share) > int(number * share):
                output.write(line)
                written += line.count(b" ") + 1
    return written


def compare(text: Path, kenlm: Path) -> str:
    folder = text.parent
    arpa, binary = folder / "theirs.arpa", folder / "theirs.binary"
    lmplz = seconds(kenlm / "lmplz", "-o", "4", "-S", "2G", "-T", folder, "--text", text, "--arpa", arpa)
    probing = seconds(kenlm / "build_binary", arpa, binary)
    trie = seconds(kenlm / "build_binary", "-a", "22", "-S", "2G", "trie", arpa, binary)
    arpa.unlink()
    binary.unlink()
    ours = seconds(
        sys.executable, "-m", "lmbuild", "estimate", text, "--order", "4", "--out", folder / "ours"
    )
    shutil.rmtree(folder / "ours")
    return (
        f"lmbuild {ours:.1f} s; lmplz {lmplz:.1f} s\n"
        f"  with build_binary trie, as lmbuild writes, {trie:.1f} s: {ours / (lmplz + trie):.2f}\n"
        f"  with build_binary probing, its default, {probing:.1f} s: {ours / (lmplz + probing):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path, help="from `lmbuild clean`")
    parser.add_argument("--kenlm", type=Path, required=True, help="the folder with lmplz and build_binary")
    parser.add_argument("--words", type=float, nargs="+", default=[4, 40], help="in millions")
    options = parser.parse_args()
    for millions in options.words:
        with tempfile.TemporaryDirectory() as scratch:
            text = Path(scratch, "sentences.txt")
            tokens = write_spread_sample(options.sentences, text, millions * 1e6)
            print(f"{tokens:,} tokens: {compare(text, options.kenlm)}", flush=True)


if __name__ == "__main__":
    main()
