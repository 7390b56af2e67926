"""A real `nestsum serve` with two workers, one place in its queue, and a limit of 1 MB."""

import json
import re
import shutil
import socket
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import httpx
import pytest
from command_line import run
from lxml import html
from pdf_builder import simple_pdf
from processes import wait_until
from samples import ORCHARD, ORCHARD_SENTENCES

import nestsum
from nestsum.model.folder import SHIPPED
from nestsum.render.highlight import highlight

pytest.importorskip("fastapi")

EXAMPLE = Path(__file__).parents[2] / "examples" / "street-trees.md"
ROUTE = "/v1/summarize"
PDF = simple_pdf("Frost", [("Results", [ORCHARD])])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(SHIPPED / "fast", tmp_path_factory.mktemp("models") / "mine")


@pytest.fixture(scope="module")
def client(faults, folder):
    models = ["--model", "fast", "--model", "lead", "--model", folder]
    with (
        faults.serving(*models, "--workers", 2, "--queue", 1, "--max-upload", 1) as (_, address),
        httpx.Client(base_url=address, timeout=90, trust_env=False) as client,
    ):
        yield client
    assert faults.noted("sockets") == []
    assert "Traceback" not in "".join(faults.noted("server"))


@pytest.fixture
def hanging(client, faults):
    """Starts a request that keeps a worker until the test ends."""
    with ThreadPoolExecutor() as threads:
        started = []

        def hang():
            before = len(faults.readers_of("HANG"))
            started.append(threads.submit(upload, client, f"HANG on. {ORCHARD}"))
            wait_until(lambda: len(faults.readers_of("HANG")) > before)
            return started[-1]

        yield hang
        faults.release()
    (faults.folder / "release").unlink()
    assert {request.result().status_code for request in started} == {200}


def upload(client, content=ORCHARD, name="a.txt", **fields):
    return client.post(ROUTE, files={"file": (name, content)}, data=fields)


def refusal(response, status):
    assert response.status_code == status, response.text
    return response.json()["error"]


@pytest.mark.parametrize(
    ("fields", "flags"),
    [
        ({}, ""),
        ({"sentences": 2, "query": "salt", "words": ""}, "-n 2 --query salt"),
        ({"words": 90, "keep": [1, 9], "all": "true"}, "--words 90 --keep 1 --keep 9 --all"),
        ({"ratio": 0.2, "model": "lead", "per_section": "on"}, "--ratio 0.2 --model lead --per-section"),
        ({"selection": "trigram", "hide_citations": 1}, "--selection trigram --hide-citations"),
        ({"include_matter": True, "all": True, "format": "text"}, "--include-matter --all --format text"),
        ({"format": "markdown"}, "--format markdown"),
        ({"format": "html"}, "--format html"),
    ],
)
def test_an_upload_gets_what_the_command_prints(client, fields, flags):
    response = upload(client, EXAMPLE.read_bytes(), str(EXAMPLE), **fields)
    assert response.text == run("summarize", EXAMPLE, "--format", "json", *flags.split()).out


def test_offsets_point_into_the_text_that_was_sent(client):
    text = "🌧 " + "\r\n\r\n".join(ORCHARD_SENTENCES)
    summary = client.post(
        ROUTE, json={"text": text, "id": "7", "words": None}, params={"sentences": 5}
    ).json()
    assert summary["id"] == "7"
    assert [text[one["start"] : one["end"]] for one in summary["sentences"]] == text.split("\r\n\r\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_powershell_saves_it_is_read(client, encoding):
    body, headers = (
        json.dumps({"text": "Ein Frost tötete alles."}, ensure_ascii=False),
        {"Content-Type": "application/json"},
    )
    summary = client.post(ROUTE, content=body.encode(encoding), headers=headers).json()
    assert summary["sentences"][0]["text"] == "Ein Frost tötete alles."


def test_a_long_text_in_a_plain_form_arrives_whole(client):
    text = "Der Frost tötete 5% + mehr & alles. " * 3000 + "Ende."
    assert client.post(ROUTE, data={"text": text, "model": "lead", "all": True}).json()["text"] == text


def test_top_takes_the_best_ranks(client):
    ranked = upload(client, EXAMPLE.read_bytes(), "a.md", per_section=True, all=True).json()["sentences"]
    taken = upload(client, EXAMPLE.read_bytes(), "a.md", per_section=True, top=2).json()["sentences"]
    assert [one["index"] for one in taken] == [one["index"] for one in ranked if one["rank"] <= 2]


def test_a_pdf_is_highlighted_and_drawn(client):
    files = {"file": ("frost.pdf", PDF)}
    summary = nestsum.summarize(nestsum.read_bytes(PDF), sentences=2)
    marked = client.post("/v1/highlight", files=files, data={"sentences": 2})
    assert marked.headers["content-type"] == "application/pdf"
    assert marked.content.startswith(PDF)
    assert marked.content.count(b"/Highlight") == highlight(PDF, summary).count(b"/Highlight") > 0

    drawn = client.post("/v1/page", files=files, data={"width": 306})
    assert (drawn.content[:4], drawn.headers["page-count"]) == (b"\x89PNG", "1")
    assert list(map(float, drawn.headers["page-transform"].split())) == [0.5, 0, 0, -0.5, 0, 396]
    assert "no page 2" in refusal(client.post("/v1/page", files=files, data={"page": 2}), 422)
    for route in ("/v1/highlight", "/v1/page"):
        assert "PDF" in refusal(client.post(route, files={"file": ("a.txt", ORCHARD)}), 422)


def test_the_outline_lists_what_was_left_out(client):
    record = client.post("/v1/outline", files={"file": ("a.md", f"{ORCHARD}\n\n```\nrm -r buds\n```")}).json()
    assert record["omitted"] == [{"text": "rm -r buds", "reason": "code", "page": None}]


def test_a_table_has_a_row_for_each_file_and_exports(client):
    files, ask = (
        [("file", ("=1+1.txt", ORCHARD)), ("file", ("empty.txt", ""))],
        {"ask": "What became of the cider?"},
    )
    table = client.post("/v1/table", files=files, data=ask).json()
    good, bad = table["rows"]
    assert "cider" in good["answers"][ask["ask"]][0]["text"]
    assert "is empty" in bad["error"]
    sheet = client.post("/v1/table", files=files, data=ask | {"format": "csv"})
    assert sheet.content == client.post("/v1/table/export", json=table).content
    assert sheet.text.splitlines()[1].startswith("'=1+1.txt,")
    assert "not a table" in refusal(client.post("/v1/table/export", json={"rows": 3}), 422)
    assert "csv, xlsx" in refusal(client.post("/v1/table/export?format=doc", json=table), 422)


def test_a_pdf_is_known_by_its_content(client):
    (sentence,) = upload(client, PDF, "blob", sentences=1).json()["sentences"]
    assert (sentence["section"], sentence["page"]) == (["Results"], 1)


def test_several_files_need_merge(client):
    files = [("file", ("a.txt", ORCHARD)), ("file", ("b.txt", "The bees stayed in their hives."))]
    assert "merge=true" in refusal(client.post(ROUTE, files=files), 422)
    summary = client.post(ROUTE, files=files, data={"merge": True, "sentences": 6}).json()
    assert [one["source"] for one in summary["sentences"]] == [*5 * ["a.txt"], "b.txt"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b"", "is empty"),
        ("cut.pdf", PDF[:200], "damaged"),
        ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(50), "image"),
        ("many.jsonl", b'{"sections": []}\n' * 2, "use nestsum batch"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_the_cause(client, name, content, cause):
    message = refusal(upload(client, content, name), 422)
    assert message.startswith(f"{name}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        ({"json": {"text": " "}}, 422, "the text is empty"),
        ({"json": {"sentences": 2}}, 422, "there is no document"),
        ({"json": [ORCHARD]}, 422, "not an object"),
        ({"json": {"text": ORCHARD, "sentences": 0}}, 422, "sentences is 0"),
        ({"json": {"text": ORCHARD, "sentences": "few"}}, 422, "sentences is 'few'"),
        ({"json": {"text": ORCHARD, "sentences": 1, "words": 9}}, 422, "choose one budget"),
        ({"json": {"text": ORCHARD, "words": 2}}, 422, "allow at least 12"),
        ({"json": {"text": ORCHARD, "keep": [5]}}, 422, "from 0 to 4"),
        ({"json": {"text": ORCHARD, "length": 2}}, 422, "there is no option length"),
        ({"data": {"text": ORCHARD, "words": [20, 30]}}, 422, "words is given twice"),
        ({"data": {"file": str(EXAMPLE)}}, 422, "not an upload"),
        ({"files": {"document": ("a.txt", ORCHARD)}}, 422, "name that field file"),
        ({"files": {"file": ("a.txt", ORCHARD)}, "data": {"text": ORCHARD}}, 422, "only one"),
        ({"content": '{"text": ', "headers": {"Content-Type": "application/json"}}, 400, "not valid JSON"),
        ({"json": {"text": ORCHARD, "keep": [[]] * 100_000}}, 422, "keep is far too long"),
        (
            {"content": '{"a": 0, "b": 0, "c"', "headers": {"Content-Type": "application/json"}},
            422,
            "no option a:",
        ),
        ({"data": {f"k{number}": "" for number in range(2000)}}, 400, "more than 1,000 fields"),
        ({"content": "x", "headers": {"Content-Type": "multipart/form-data"}}, 400, "boundary"),
        ({"data": {'{"text": "Frost."}': ""}}, 415, "Content-Type: application/json"),
        ({"content": ORCHARD}, 415, "curl -F"),
    ],
)
def test_a_wrong_request_is_told_why(client, sent, status, cause):
    assert cause in refusal(client.post(ROUTE, **sent), status)


def test_only_an_offered_name_is_a_model(client, folder):
    offer = client.get("/v1/models").json()
    assert (offer["models"], offer["default"]) == (["fast", "lead", "mine"], "fast")
    assert len(set(offer["purposes"].values())) == 3
    assert upload(client, model="mine").json()["sentences"] == upload(client).json()["sentences"]
    for model in ["best", str(folder), "../mine", f"lead+{folder}", str(client.base_url)]:
        assert refusal(upload(client, model=model), 422).endswith("choose one of fast, lead, mine")


def test_an_upload_cannot_take_in_a_file_of_the_server(client, tmp_path):
    (tmp_path / "private.tex").write_text("The gate code is pomegranate.")
    body = f"{ORCHARD}\n\n\\input{{private}}\n\\input{{{tmp_path}/private.tex}}"
    source = f"\\documentclass{{article}}\\begin{{document}}{body}\\end{{document}}"
    summary = upload(client, source, f"{tmp_path}/paper.tex", all=True).json()
    assert "cider" in summary["text"]
    assert "pomegranate" not in summary["text"]


def test_markup_in_a_file_or_its_name_stays_text(client):
    text, name = "The <script>alert(1)</script> tag runs code.", "<img src=x onerror=alert(1)>.txt"
    response = upload(client, text, name, format="html")
    page = html.fromstring(response.text)
    assert (page.findtext(".//h1"), page.findtext(".//mark")) == (name, text)
    failed = upload(client, b"", name, format="html")
    assert (failed.headers["content-type"], failed.json()["id"]) == ("application/json", name)
    assert failed.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("media", ["application/json", "multipart/form-data; boundary=b"])
@pytest.mark.parametrize("framing", ["Content-Length: 9000000", "Transfer-Encoding: chunked"])
def test_too_much_is_refused_before_the_upload_ends(client, media, framing):
    part = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n' + b"a" * 1_100_000
    with socket.create_connection((client.base_url.host, client.base_url.port), 90) as connection:
        head = f"POST {ROUTE} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {media}\r\n{framing}\r\n\r\n"
        connection.sendall(head.encode() + (b"%x\r\n%s\r\n" % (len(part), part)) * ("chunked" in framing))
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_client_that_reads_only_after_sending_everything_gets_its_refusal(client):
    request = urllib.request.Request(str(client.base_url.join(ROUTE)), bytes(20_000_000))
    with pytest.raises(urllib.error.HTTPError) as caught:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=90)
    assert caught.value.code == 413
    assert "over the limit of 1 MB" in json.load(caught.value)["error"]


def test_a_slow_document_holds_up_no_other(client, hanging):
    slow = hanging()
    assert upload(client).status_code == 200
    assert not slow.done()


def test_overload_gets_503_and_those_admitted_their_answers(client, faults, hanging):
    hanging(), hanging()
    with ThreadPoolExecutor() as threads:
        answers = as_completed([threads.submit(upload, client) for _ in range(2)])
        refused = next(answers).result()
        health = client.get("/health")
        faults.release()
        assert next(answers).result().status_code == 200
    assert "busy" in refusal(refused, 503)
    assert int(refused.headers["retry-after"]) >= 1
    assert health.json()["status"] == "ok"


@pytest.mark.parametrize(("mark", "cause"), [("BUG", "a planted bug"), ("CRASH", "it crashed the process")])
def test_an_accident_fails_only_its_own_request(client, mark, cause):
    assert cause in refusal(upload(client, f"{mark} now."), 422)
    assert upload(client).status_code == 200


@pytest.mark.parametrize("headers", [{"Origin": "http://other.example"}, {"Host": "other.example"}])
def test_another_sites_page_is_refused(client, headers):
    assert refusal(client.post(ROUTE, json={"text": ORCHARD}, headers=headers), 403)


def test_the_schema_describes_what_is_taken_and_given(client):
    schema = client.get("/openapi.json").json()
    assert set(schema["paths"]) == {
        "/health",
        *(
            f"/v1/{name}"
            for name in ("models", "summarize", "highlight", "page", "outline", "table", "table/export")
        ),
    }
    form = schema["paths"][ROUTE]["post"]["requestBody"]["content"]["multipart/form-data"]["schema"]
    flags = {flag.replace("-", "_") for flag in re.findall(r"--([a-z-]+)", run("summarize", "--help").out)}
    # --discourse names a file, which a request never may.
    assert {"sentences", "query"} < flags - {"help", "discourse"} < set(form["properties"])
    shapes, summary = schema["components"]["schemas"], upload(client, all=True, hide_citations=True).json()
    for name, value in [("Summary", summary), ("Sentence", summary["sentences"][0])]:
        assert set(shapes[name]["required"]) < set(value) <= set(shapes[name]["properties"])
    assert "/openapi.json" in refusal(client.get("/docs"), 404)
    assert client.head("/health").status_code == 200
