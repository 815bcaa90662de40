import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from predictor import ModelError, Predictor
from predictor.model.catalog import installed_models
from predictor.model.index_check import check_index
from predictor.model.manifest import BINARY, INDEX, MANIFEST, checksum
from predictor.model.sections import map_sections, write_sections
from predictor.model.trie import check_trie
from tests.fuzzing.mutating import encoded, mutated_bytes, mutated_tree


def use(predictor, lines):
    """Every word of the corpus is scored after its contexts, so that most of the trie is walked."""
    for line in lines:
        assert predictor.model.ngrams.kenlm.score(line) < 1e4
    for text in ("", f"{lines[0]} ", lines[1][:-1], "Zorblax b", "kobbe"):
        assert all(chip.encode() for chip in predictor.suggest(text))
        predictor.corrections(text)
        assert all(0 <= share <= 1.001 for share in predictor.next_letters(text).values())
    predictor.checker.unknown_words(f"{lines[2]} zorblax")
    predictor.model_name.encode()


def damage_index(chance, path):
    data, kind = path.read_bytes(), chance.random()
    heading, _, arrays = data.partition(b"\n")
    if kind < 0.2:
        path.write_bytes(json.dumps(mutated_tree(chance, json.loads(heading))).encode() + b"\n" + arrays)
    elif kind < 0.4:
        path.write_bytes(mutated_bytes(chance, data))
    else:
        sections = map_sections(path)
        name = chance.choice(list(sections))
        values, size = sections[name].copy(), sections[name].nbytes
        values.view("u1")[:] = list(mutated_bytes(chance, values.tobytes()).ljust(size, b"\0")[:size])
        write_sections(path, sections | {name: values[: chance.choice([None] * 8 + [0, -1])]})


def test_a_damaged_model_with_matching_checksums_is_refused_or_usable(
    fuzz, build_model, invented_sentences, tmp_path
):
    text = invented_sentences(150, vocabulary=60)
    kinds = ["--order 2", "--order 4 --quantise 4", "--order 5 --quantise 0", "--order 3 --recurrent 0.001"]
    models = [build_model(text, *kind.split(), name=f"m{n}") for n, kind in enumerate(kinds)]
    models.append(build_model("the cat sat", name="other"))

    def attempt(chance):
        folder = Path(tempfile.mkdtemp(dir=tmp_path))  # Windows cannot replace a model that is open.
        model, kind = chance.choice(models[:-1]), chance.random()
        for name in (BINARY, INDEX):
            shutil.copy((chance.choice(models) if kind < 0.05 else model) / name, folder)
        if 0.05 <= kind < 0.45:
            (folder / BINARY).write_bytes(mutated_bytes(chance, (folder / BINARY).read_bytes()))
        elif 0.45 <= kind < 0.8:
            damage_index(chance, folder / INDEX)
        manifest = json.loads((model / MANIFEST).read_bytes()) | {"blocked": ["ba*"], "made_from": {}}
        manifest["checksums"] = {name: checksum(folder / name) for name in (BINARY, INDEX)}
        written = json.dumps(mutated_tree(chance, manifest) if kind >= 0.8 else manifest)
        (folder / MANIFEST).write_bytes(encoded(chance, written))
        try:
            predictor = Predictor(folder, personal=False)
        except ModelError:
            return
        use(predictor, text.splitlines())

    fuzz(attempt, seeds=300)


@pytest.mark.parametrize("name", ["de", "en", "es", "fi", "fr", "ru"])
def test_the_shipped_models_would_pass_the_checks_that_they_skip(name):
    check_trie(installed_models()[name] / BINARY)
    check_index(map_sections(installed_models()[name] / INDEX))


@pytest.mark.parametrize("name", [BINARY, INDEX])
def test_a_model_in_use_survives_being_written_over(build_model, invented_sentences, name):
    folder = build_model(invented_sentences(300))
    program = (
        "import sys; from predictor import Predictor; used = Predictor(sys.argv[1]);"
        "open(sys.argv[2], 'wb').close(); assert len(used.suggest('b')) == 5"
    )
    subprocess.run([sys.executable, "-c", program, folder, folder / name], check=True)
