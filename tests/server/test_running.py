"""Starting and stopping the server, its token, and its patience."""

import asyncio
import signal
import socket
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from command_line import run
from processes import Faults, has_ended, wait_until
from samples import ORCHARD

fastapi = pytest.importorskip("fastapi")

ONE_WORKER = ["--model", "lead", "--workers", 1]
TOKEN = {"Authorization": "Bearer s3cret"}


@pytest.fixture(scope="module")
def client(faults):
    faults.variables["NESTSUM_TOKEN"] = "s3cret"
    with (
        faults.serving(*ONE_WORKER, "--timeout", 3) as (_, address),
        httpx.Client(base_url=address, timeout=90, trust_env=False) as client,
    ):
        yield client


def test_it_listens_on_loopback_by_default(client):
    assert client.base_url.host == "127.0.0.1"


@pytest.mark.parametrize("given", [b"", b"Bearer s3cre", b"Basic s3cret", b"s3cret", b"Bearer s3cr\xe9t"])
def test_the_api_needs_the_token(client, given):
    headers = {"Authorization": given} if given else {}
    for response in (
        client.post("/v1/summarize", json={"text": ORCHARD}, headers=headers),
        client.get("/v1/models", headers=headers),
    ):
        assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")


def test_the_token_opens_the_api_under_any_name_and_is_never_shown(client):
    assert client.get("/v1/models", headers={**TOKEN, "Host": "proxy.example"}).status_code == 200
    for path in ("/", "/health", "/openapi.json"):
        assert "s3cret" not in client.get(path).raise_for_status().text


def test_a_hang_is_ended_and_its_worker_replaced(client):
    response = client.post("/v1/summarize", files={"file": ("a.txt", "HANG on.")}, headers=TOKEN)
    assert response.status_code == 422
    assert response.json()["error"].startswith("a.txt: it was not done in 3 s")
    assert client.post("/v1/summarize", json={"text": ORCHARD}, headers=TOKEN).status_code == 200


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_a_server_stopped_mid_document_leaves_no_process(tmp_path, sent):
    faults = Faults(tmp_path)
    with faults.serving(*ONE_WORKER) as (server, address), ThreadPoolExecutor() as threads:
        files = {"file": ("a.txt", "HANG on.")}
        threads.submit(httpx.post, f"{address}/v1/summarize", files=files, timeout=90, trust_env=False)
        (reader,) = wait_until(lambda: faults.readers_of("HANG"))
        server.send_signal(sent)
        server.wait(50)
        wait_until(lambda: has_ended(reader), 20)
    assert "Traceback" not in "".join(faults.noted("server"))


def test_a_large_upload_never_touches_the_disk(monkeypatch):
    from nestsum.server.bodies import read_body

    content = b"frost " * 500_000
    sent = httpx.Request("POST", "http://localhost", files={"file": ("a.txt", content)})
    scope = {
        "type": "http",
        "headers": [(b"content-type", sent.headers["content-type"].encode())],
        "query_string": b"",
    }

    async def receive():
        return {"type": "http.request", "body": sent.read()}

    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("the upload went to a file"))
    body = asyncio.run(read_body(fastapi.Request(scope, receive), (), (), 5_000_000))
    assert body.files[0].data == content


def test_waiting_uploads_share_a_bound_on_memory():
    from nestsum.server.dispatch import Dispatcher
    from nestsum.server.offer import Settings

    dispatcher = Dispatcher(Settings(models={}, workers=1, queue=99, timeout=1, max_upload_bytes=100), None)
    for _ in range(2):
        with ExitStack() as places:
            for _ in range(8):
                places.enter_context(dispatcher.place())(100)
            with pytest.raises(fastapi.HTTPException, match="503"), dispatcher.place() as hold:
                hold(1)


@pytest.mark.parametrize("pause", [0.02, 60], ids=["trickle", "silence"])
def test_an_upload_that_does_not_get_on_loses_its_place(pause):
    from nestsum.server.guards import with_limits
    from nestsum.server.offer import Settings

    async def receive():
        await asyncio.sleep(pause)
        return {"type": "http.request", "body": b"a", "more_body": True}

    settings = Settings(models={}, workers=1, queue=0, timeout=1, max_upload_bytes=500, stall_seconds=0.2)
    request = with_limits(fastapi.Request({"type": "http", "headers": []}, receive), settings, lambda _: None)
    with pytest.raises(fastapi.HTTPException, match="408: the upload stalled"):
        asyncio.run(request.body())


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--token", ""], 2, "the token is empty"),
        (["--host", " "], 2, "--host is empty"),
        (["--max-upload", 0], 2, "--max-upload is 0"),
        (["--timeout", 0], 2, "--timeout is 0"),
        (["--model", "gone"], 1, "gone: no such model"),
        (["--model", "lead+gone"], 1, "lead+gone: no such model"),
        ([], 1, "address already in use"),
    ],
)
def test_a_wrong_call_starts_nothing(arguments, code, message):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = run("serve", "--port", taken.getsockname()[1], *arguments)
    assert outcome.code == code
    assert message in outcome.err
