import httpx
import pytest

from gramjudge import Judge
from support import generate_toy_treebank, serve_in_thread


@pytest.fixture(scope="session")
def judge():
    return Judge()


@pytest.fixture(scope="session")
def server(judge):
    with serve_in_thread(judge, cors_origins="https://school.example") as url:
        yield url


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def treebank_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("treebank") / "toy.mrg"
    path.write_text("\n".join(generate_toy_treebank(500)))
    return path
