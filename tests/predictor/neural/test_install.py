import errno
import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file

from predictor import Predictor
from predictor.cli import main
from predictor.errors import NeuralError
from predictor.neural import install
from predictor.neural.catalog import VERSION, is_prepared, prepared_folder
from predictor.neural.conversion import quantise


@pytest.fixture
def empty_cache(prepared, tmp_path, monkeypatch):
    monkeypatch.setenv("FOREWORD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def failing(error):
    def download(*_, **__):
        raise error

    return download


def cut_short(name, file, local_dir, **_):
    local_dir.mkdir(exist_ok=True)
    (local_dir / file).write_text("{")
    return local_dir / file


@pytest.mark.parametrize(
    ("download", "cause"),
    [
        (failing(ConnectionError()), "Check the connection"),
        (failing(OSError(errno.ENOSPC, "No space left on device")), "No space left"),
        (cut_short, "cut short or damaged"),
    ],
)
def test_a_failed_download_says_why_and_the_ngram_model_goes_on(
    empty_cache, monkeypatch, capsys, download, cause
):
    monkeypatch.setattr(install, "hf_hub_download", download)
    assert main(["--neural", "Thank you very ", "-n", "1"]) == 0
    printed = capsys.readouterr()
    assert printed.out == "much\n"
    assert cause in printed.err
    assert main(["--prepare"]) == 1
    assert not is_prepared()
    assert not any(path.stat().st_size for path in empty_cache.rglob("*") if path.is_file())


@pytest.fixture
def local_model(prepared, tmp_path):
    """A tiny network with random weights, in the published layout."""
    folder = tmp_path / "local"
    folder.mkdir()
    shutil.copy(prepared / "tokenizer.json", folder)
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 1, "num_key_value_heads": 1, "hidden_size": 64}
    config = {
        "model_type": "llama",
        "vocab_size": 49152,
        "bos_token_id": 0,
        "rms_norm_eps": 1e-5,
        "rope_theta": 1e4,
    }
    (folder / "config.json").write_text(json.dumps(config | sizes))
    parts = [f"self_attn.{part}_proj" for part in "qkvo"] + [
        f"mlp.{part}_proj" for part in ("gate", "up", "down")
    ]
    shapes = {f"model.layers.0.{part}": (64, 64) for part in parts}
    shapes |= {f"model.layers.0.{part}_layernorm": 64 for part in ("input", "post_attention")}
    shapes |= {"model.norm": 64, "model.embed_tokens": (49152, 64), "lm_head": (49152, 64)}
    chance = np.random.default_rng(1)
    weights = {
        f"{name}.weight": chance.normal(0, 0.1, shape).astype(np.float16) for name, shape in shapes.items()
    }
    save_file(weights, folder / "model.safetensors")
    return str(folder)


def test_a_local_folder_is_prepared_and_damage_is_noticed_and_mended(empty_cache, local_model, capsys):
    assert main(["--prepare", "--neural-model", local_model, "--progress", "json"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1]) == {"progress": 1}
    (weights,) = empty_cache.rglob("weights.bin")
    weights.write_bytes(weights.read_bytes()[:-9])
    with pytest.raises(NeuralError, match="damaged"):
        Predictor().with_neural(local_model)
    assert main(["--neural-model", local_model, "See you tomorr", "-n", "1"]) == 0
    assert capsys.readouterr() == ("tomorrow\n", "")


def test_an_earlier_release_s_model_is_explained_and_then_replaced(empty_cache, local_model):
    older, newer = (empty_cache / f"neural-{VERSION + step}" for step in (-1, 1))
    for folder in (older, newer):
        (folder / prepared_folder(local_model).name).mkdir(parents=True)
    with pytest.raises(NeuralError, match="has been updated"):
        Predictor().with_neural(local_model)
    shown = []
    install.prepare(local_model, shown.append)
    assert (older.exists(), newer.exists(), shown[-1]) == (False, True, 1)
    assert Predictor().with_neural(local_model).suggest("See you tomorr", 1) == ["tomorrow"]


def test_weights_keep_their_values_and_cannot_overflow_a_16_bit_sum():
    matrix = np.random.default_rng(0).standard_normal((5000, 64), np.float32)
    matrix[0] = 0
    whole, scales = quantise(matrix)
    assert (np.abs(whole.T * scales[:, None] - matrix) <= 0.501 * scales[:, None]).all()
    assert 255 * np.abs(whole[::2].astype(int) + whole[1::2]).max() < 2**15


def test_a_folder_that_is_no_model_is_refused(empty_cache, tmp_path):
    with pytest.raises(NeuralError, match="not a folder with a config"):
        install.prepare(str(tmp_path), print)
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(NeuralError, match="Llama-style"):
        install.prepare(str(tmp_path), print)
