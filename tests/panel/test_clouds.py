"""The manual's recipes for each cloud, through its real library, against servers on loopback."""

import hashlib
import hmac
import json
import os
import re
import socket
import sys
import time
from pathlib import Path
from urllib.parse import parse_qs

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.manual.pages import block_with
from tests.panel.asking import AYE, configure, one_round, preflight, with_panel
from tests.support.hearings import honest, loan, over_http
from tests.support.model_server import ModelServer, Raw
from tests.support.packed import all_under
from tests.trust.outsiders import serving
from tribunal.errors import InputError
from tribunal.extras import MODULES
from tribunal.panel.clouds import CLOUDS, SIGN_INS

TOKEN = "tok-9fQ2xLm4Vb7Zr1Kd"
AWS_SECRET = "aws/Secret+0000"


@pytest.fixture(autouse=True)
def no_cloud(scratch_home, monkeypatch):
    """Leave each library only what a test sets up: no metadata service, and no other host."""
    for name in [name for name in os.environ if name.startswith(("AWS_", "AZURE_", "CLOUDSDK_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AZURE_TOKEN_CREDENTIALS", "AzureCliCredential")
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(scratch_home / "account.json"))
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    monkeypatch.setenv("no_proxy", "*")
    strays, look_up = [], socket.getaddrinfo

    def only_loopback(host, *rest, **more):
        if host != "127.0.0.1":
            strays.append(host)
            raise OSError(f"{host} is not this machine")
        return look_up(host, *rest, **more)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    for sign_in in SIGN_INS.values():
        sign_in.forget()
    yield
    assert strays == []


def follow(cloud, server):
    recipe = block_with("panels", f"[panels.on-{cloud}]")
    configure(re.sub(r"https://[^/]+", server.url.removesuffix("/v1"), recipe))


def replies(cloud):
    async def work(panel):
        await panel.preflight()
        return [attempt.reply for attempt in (await one_round(panel)).values()]

    return with_panel(work, f"on-{cloud}")


def az_gives(programs, token, seconds=3600):
    """Stand in for the Azure command line, which the library asks for a token."""
    given = json.dumps({"accessToken": token, "expires_on": int(time.time()) + seconds})
    (programs / "az").write_text(f"#!/bin/sh\necho \"$@\" >> {programs}/asked\necho '{given}'\n")
    (programs / "az").chmod(0o755)


@pytest.fixture
def aws(monkeypatch):
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "AKIDEXAMPLE")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", AWS_SECRET)
    monkeypatch.setenv("AWS_SESSION_TOKEN", TOKEN)
    monkeypatch.setenv("AWS_REGION", "eu-west-1")


def google_account(token_url):
    key = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    account = {"type": "service_account", "project_id": "p", "client_email": "seat@example.com"}
    account |= {"private_key": key.decode(), "token_uri": token_url}
    Path(os.environ["GOOGLE_APPLICATION_CREDENTIALS"]).write_text(json.dumps(account))


def signature_of(request):
    """Sign a request as it arrived, by AWS's own description of Signature Version 4."""
    found = re.search(r"/(\S+), SignedHeaders=(\S+),", request.headers["authorization"])
    scope, names = found.groups()
    lines = [f"{name}:{request.headers[name]}" for name in names.split(";")]
    digest = hashlib.sha256(json.dumps(request.body).encode()).hexdigest()
    canonical = "\n".join(["POST", request.path, "", *lines, "", names, digest])
    digest = hashlib.sha256(canonical.encode()).hexdigest()
    text = "\n".join(["AWS4-HMAC-SHA256", request.headers["x-amz-date"], scope, digest])
    key = f"AWS4{AWS_SECRET}".encode()
    for part in (*scope.split("/"), text):
        key = hmac.digest(key, part.encode(), "sha256")
    return key.hex()


def test_azure_gets_one_token_for_many_calls(programs):
    az_gives(programs, TOKEN)
    with ModelServer(lambda _: AYE, key=TOKEN, models=["gpt-6.1-sol"]) as server:
        follow("azure", server)
        assert replies("azure") == replies("azure") == [AYE] * 6
    assert {request.path for request in server.requests} == {"/openai/v1/chat/completions"}
    (asked,) = (programs / "asked").read_text().splitlines()
    assert "https://ai.azure.com" in asked


def test_a_token_is_renewed_before_it_expires(programs):
    with ModelServer(lambda _: AYE) as server:
        follow("azure", server)
        for token in ("first", "second"):
            az_gives(programs, token, seconds=60)
            replies("azure")
            assert server.requests[-1].key == token


def test_bedrock_gets_a_signature_of_the_very_request(aws):
    with ModelServer(lambda _: AYE) as server:
        follow("bedrock", server)
        assert replies("bedrock") == [AYE] * 6
    assert {(request.model, request.path) for request in server.requests} == {
        ("anthropic.claude-sonnet-5", "/anthropic/v1/messages"),
        ("openai.gpt-5.5", "/openai/v1/chat/completions"),
    }
    for request in server.requests:
        signed = request.headers["authorization"]
        assert signed.endswith(f"Signature={signature_of(request)}")
        assert "/eu-west-1/bedrock-mantle/aws4_request" in signed
        assert {"content-type", "host", "x-amz-security-token"} <= set(re.split("[=;,]", signed))


@pytest.mark.parametrize(
    ("host", "scope"),
    [
        ("bedrock-mantle.us-east-1.api.aws", "us-east-1/bedrock-mantle"),
        ("bedrock-runtime-fips.us-gov-west-1.amazonaws.com", "us-gov-west-1/bedrock"),
        ("vpce-1.bedrock-runtime.ap-south-1.vpce.amazonaws.com", "ap-south-1/bedrock"),
    ],
)
def test_the_address_names_the_region_and_the_service(aws, host, scope):
    signed = CLOUDS["bedrock"].find_signer()(f"https://{host}/v1/messages", {}, b"{}")
    assert f"/{scope}/aws4_request" in signed["authorization"]


def test_vertex_serves_gemini_and_claude_on_one_token(monkeypatch):
    monkeypatch.setenv("GOOGLE_CLOUD_QUOTA_PROJECT", "billed")
    grants = []

    def grant(_, body):
        grants.append(parse_qs(body.decode()))
        return 200, json.dumps({"access_token": TOKEN, "expires_in": 3600}).encode()

    with serving(grant) as tokens, ModelServer(lambda _: AYE, key=TOKEN) as server:
        google_account(tokens)
        follow("vertex", server)
        assert replies("vertex") == [AYE] * 6
    assert ["assertion" in it for it in grants] == [True]
    publishers = "/v1/projects/PROJECT/locations/global/publishers"
    assert {request.path for request in server.requests} == {
        f"{publishers}/google/models/gemini-3.8-flash:generateContent",
        f"{publishers}/anthropic/models/claude-sonnet-5-5:rawPredict",
    }
    assert {request.headers["x-goog-user-project"] for request in server.requests} == {"billed"}


@pytest.mark.parametrize("cloud", CLOUDS)
def test_who_is_not_signed_in_is_told_how_before_anything_is_sent(cloud, scratch_home):
    with ModelServer(lambda _: AYE) as server:
        follow(cloud, server)
        with pytest.raises(InputError, match=f"cannot sign in.*{CLOUDS[cloud].command}") as refused:
            with_panel(preflight, f"on-{cloud}")
    assert server.requests == []
    assert str(scratch_home) not in str(refused.value)


@pytest.mark.parametrize("cloud", CLOUDS)
def test_a_missing_library_is_named_with_its_extra(cloud, monkeypatch):
    monkeypatch.setitem(sys.modules, MODULES[cloud][0], None)
    configure(block_with("panels", f"[panels.on-{cloud}]"))
    with pytest.raises(InputError, match=rf"tribunal\[{cloud}\]"):
        with_panel(one_round, f"on-{cloud}")


def test_a_sign_in_that_goes_astray_or_that_env_seems_to_choose_is_warned_of():
    async def warnings(panel):
        return " ".join(panel.warnings)

    Path(".env").write_text("AWS_PROFILE=lending")
    configure('[providers.own]\nsign_in = "bedrock"\nbase_url = "http://example.com/v1"')
    said = with_panel(warnings, "own", model="m")
    assert all(words in said for words in ("unencrypted", "not its own", "Export AWS_PROFILE"))


@pytest.mark.parametrize("cloud", ["azure", "bedrock"])
def test_a_refused_token_pauses_the_case_and_reaches_no_record(
    cloud, aws, programs, tribunal, scratch_home
):
    az_gives(programs, TOKEN)
    Path("case.json").write_text(json.dumps(loan()))
    with ModelServer(lambda _: Raw(403, {"message": f"Expired: '{TOKEN}'"})) as server:
        follow(cloud, server)
        paused = tribunal(
            "decide", "case.json", "--procedure=full", "--panel", f"on-{cloud}", "--json", code=1
        )
        assert CLOUDS[cloud].command in paused.stdout
        server.handler = over_http(honest)
        resumed = tribunal("resume", json.loads(paused.stdout)["run"], "--json")
    assert json.loads(resumed.stdout)["status"] == "decided"
    assert TOKEN.encode() not in all_under(scratch_home) + repr([paused, resumed]).encode()
