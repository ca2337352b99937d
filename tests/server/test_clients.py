"""Third-party HTTP clients against a real server."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TEXT = "She go to school every day."
GENERATOR_DIRECTORY = Path(sys.prefix, "openapi-client", "bin")  # `make test` installs it
GENERATED_CLIENT_SCRIPT = f"""
import sys
from generated import Client
from generated.api.default import judge_judge_post as judge
from generated.models import SentencesRequest, TextRequest
from generated.models import TextRequestEvidence, TextRequestIgnoreItem

client = Client(sys.argv[1], httpx_args={{"trust_env": False}})
result = judge.sync(client=client, body=SentencesRequest(sentences=[{TEXT!r}]))
print(result.sentences[0].issues[0].type_)
body = TextRequest(
    text={TEXT!r}, evidence=TextRequestEvidence.NONE, ignore=[TextRequestIgnoreItem.AGREEMENT]
)
result = judge.sync(client=client, body=body)
print(result.grammatical, result.sentences[0].evidence)
"""


@pytest.mark.parametrize(
    "command",
    [
        ["java", Path(__file__).with_name("JudgeClient.java")],
        ["curl", "--silent", "--noproxy", "*", "--http2", "--data-binary", "@-"],
    ],
    ids=["java", "curl"],
)
def test_clients_that_request_an_h2c_upgrade(server, command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")

    def post(path, body):
        return json.loads(subprocess.check_output([*command, server + path], input=body.encode()))

    assert post("/judge", json.dumps({"text": TEXT}))["grammatical"] is False
    assert post("/v2/check", f"language=en-US&text={TEXT}")["matches"][0]["offset"] == 4


def test_a_generated_client_calls_judge_with_typed_options(client, server, tmp_path):
    (tmp_path / "openapi.json").write_bytes(client.get("/openapi.json").content)
    arguments = "generate --path openapi.json --meta none --output-path generated --fail-on-warning"
    subprocess.run(
        [GENERATOR_DIRECTORY / "openapi-python-client", *arguments.split()],
        cwd=tmp_path,
        env=os.environ | {"PATH": str(GENERATOR_DIRECTORY)},  # the generator runs its own ruff
        check=True,
    )
    command = [GENERATOR_DIRECTORY / "python", "-c", GENERATED_CLIENT_SCRIPT, server]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "agreement\nTrue None\n"
