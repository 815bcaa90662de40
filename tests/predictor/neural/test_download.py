"""Downloads with the real client, from a hub on this machine whose main branch has moved on."""

import hashlib
import os
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
import pytest

from predictor.neural import install
from predictor.neural.catalog import DEFAULT_NEURAL, MODELS

WEIGHTS = b"w" * 1_000_000


class Hub(BaseHTTPRequestHandler):
    """Also answers as a SOCKS proxy to itself."""

    def handle(self):
        if self.rfile.peek(1)[:1] == b"\5":
            self.rfile.read(3)
            self.wfile.write(b"\5\0")
            self.rfile.read(10)
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            self.server.was_proxy = True
        super().handle()

    def do_HEAD(self):
        revision = self.path.split("/")[-2]
        body = b"edited" if revision == "main" else WEIGHTS
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", "f" * 40 if revision == "main" else revision)
        self.send_header("X-Xet-Hash", "0" * 64)
        self.send_header("X-Xet-Refresh-Route", f"http://{self.headers['Host']}/token")
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.was_proxy = False
        threading.Thread(target=server.serve_forever).start()
        endpoint = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(install, "hf_hub_download", partial(install.hf_hub_download, endpoint=endpoint))
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_XET", False)
        monkeypatch.setitem(install._SHA256, DEFAULT_NEURAL, {"weights": hashlib.sha256(WEIGHTS).hexdigest()})
        monkeypatch.setitem(MODELS, DEFAULT_NEURAL, MODELS[DEFAULT_NEURAL]._replace(download_mb=1))
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        huggingface_hub.close_session()
        yield server
        huggingface_hub.close_session()
        server.shutdown()


@pytest.mark.parametrize("proxy", ["", "socks5", "socks"])
def test_the_pinned_files_arrive_with_all_their_progress(hub, tmp_path, monkeypatch, proxy):
    if proxy:
        monkeypatch.setenv("all_proxy", f"{proxy}://127.0.0.1:{hub.server_port}/")
    shown = []
    folder = install._download(DEFAULT_NEURAL, tmp_path / "download", shown.append)
    assert (folder / "weights").read_bytes() == WEIGHTS
    assert (shown[-1], hub.was_proxy) == (0.9, bool(proxy))
