"""The libraries behind the neural model report to their makers unless they are told not to."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from predictor.paths import cache

# Not the whole environment: ONNX Runtime keeps quiet by itself where it finds a CI service's variables.
INHERITED = ("PATH", "PYTHONPATH", "SYSTEMROOT", "FOREWORD_HOME")


@pytest.fixture
def account(tmp_path):
    (tmp_path / "account").mkdir()
    return tmp_path / "account"


@pytest.fixture
def predict(account):
    def run(*arguments, **variables):
        variables |= {name: os.environ[name] for name in INHERITED if name in os.environ}
        variables |= dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(account))
        command = [sys.executable, "-m", "predictor", *arguments]
        return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)

    return run


@pytest.fixture
def hub():
    """Has no models, and notes what it is asked for."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_error(404)

        do_HEAD = do_POST = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_running_the_model_makes_no_device_identifier_and_queues_no_report(prepared, predict, account):
    done = predict("--neural", "-n", "1", "Thank you very ", FOREWORD_CACHE=str(cache()))
    assert done.stdout == "much\n"
    assert "n-gram model alone" not in done.stderr
    assert list(account.rglob("*")) == []


def test_a_download_asks_for_nothing_but_the_model(predict, hub, tmp_path):
    address = f"http://127.0.0.1:{hub.server_port}"
    done = predict("--prepare", FOREWORD_CACHE=str(tmp_path / "cache"), HF_ENDPOINT=address)
    assert "could not be downloaded" in done.stderr
    commit = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"
    assert set(hub.asked) == {f"/HuggingFaceTB/SmolLM2-135M/resolve/{commit}/config.json"}
