import http.client
import json
import pickle
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from editor_client import PORT, TURF_WAR, Client, Refused, client_for

from battlespace.constraints.errors import BadOption, Change, Impossible, NoTableFound
from battlespace.generator.editor import server as app
from battlespace.generator.editor.fields import as_field


@pytest.mark.parametrize(
    "headers",
    [
        {"HTTP_HOST": f"elsewhere.example:{PORT}"},
        {"HTTP_HOST": f"127.0.0.1.elsewhere.example:{PORT}"},
        {"HTTP_HOST": "127.0.0.1"},
        {"HTTP_HOST": ""},
        {"HTTP_ORIGIN": "http://elsewhere.example"},
        {"HTTP_ORIGIN": f"http://127.0.0.1:{PORT + 1}"},
        {"HTTP_ORIGIN": "null"},
        {"HTTP_SEC_FETCH_SITE": "cross-site"},
        {"HTTP_SEC_FETCH_SITE": "same-site"},
    ],
)
def test_another_site_is_refused(headers):
    client = Client()
    assert client.request("/api/state", **headers).status == 403
    assert client.request("/", method="GET", **headers).status == 403


@pytest.mark.parametrize("host", [f"127.0.0.1:{PORT}", f"localhost:{PORT}"])
def test_its_own_page_is_answered(host):
    headers = {"HTTP_HOST": host, "HTTP_ORIGIN": f"http://{host}", "HTTP_SEC_FETCH_SITE": "same-origin"}
    assert Client().request("/api/state", **headers).status == 200


def test_a_form_or_a_link_cannot_use_a_route():
    client = Client()
    assert client.request("/api/save", CONTENT_TYPE="text/plain").status == 415
    assert client.request("/api/save", method="GET").status == 405
    assert client.request("/api/save", method="OPTIONS").status == 405


@pytest.mark.parametrize("path", ["/../app.py", "/page/main.js", "/table.yaml", "/api/", "/api/../main.js", "/state"])
def test_only_the_pages_own_files_are_served(path):
    assert Client().request(path, method="GET").status == 404


def test_the_page_may_load_nothing_from_elsewhere():
    reply = Client().request("/", method="GET")
    policy = reply.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    for file in (Path(app.__file__).parent / "page").iterdir():
        assert set(re.findall(r"https?://[^\s\"]+", file.read_text("utf-8"))) <= {"http://www.w3.org/2000/svg"}


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"\xff", b"[" * 5000, b'{"id": 1}', b'{"id": "a1", "to": [NaN, 1]}', b'{"id": "a1", "x": 1}']
)
def test_a_malformed_request_is_refused(body):
    assert Client().request("/api/move", body).status == 400


@pytest.mark.parametrize("key", ["scenario", "kit", "site"])
def test_a_name_from_the_page_is_never_a_path(tmp_path, key):
    (tmp_path / "mine.yaml").write_text("pieces: []")
    with pytest.raises(Refused, match=f"422 There is no built-in {key}"):
        Client().ask("start", **{"scenario": "turf-war", key: str(tmp_path / "mine.yaml")[-100:]})


LARGER, HARDER = Change("use", {"board": "8x8"}), Change("a higher", {"effort": ""})


@pytest.mark.parametrize(
    ("error", "as_flags", "as_fields"),
    [
        (BadOption("seed", 'not "--x".'), '--seed: not "--x".', 'Seed: not "--x".'),
        (
            Impossible("No room.", changes=[LARGER, Change("use", {"kit": "none"})], tried_seed=3),
            "No room.\nTried with --seed 3, and gives a table: use --board 8x8, or use --kit none.",
            "No room.\nTried with Seed 3, and gives a table: use Board 8x8, or use Bare terrain.",
        ),
        (
            NoTableFound("None.", changes=[Change("another", {"seed": ""}), HARDER]),
            "None.\nTry another --seed or a higher --effort.",
            "None.\nTry another Seed.",
        ),
        (NoTableFound("None.", changes=[HARDER]), "None.\nTry a higher --effort.", "None."),
    ],
)
def test_each_front_end_words_the_options_of_an_error(error, as_flags, as_fields):
    assert (str(error), error.worded(as_field)) == (as_flags, as_fields)
    assert str(pickle.loads(pickle.dumps(error))) == as_flags


def test_a_path_in_the_files_options_is_not_opened(tmp_path, undrawn):
    (tmp_path / "kit.yaml").write_text("pieces: [{kind: building, name: Private}]")
    client = client_for(tmp_path, f"{TURF_WAR}options: {{kit: {json.dumps(str(tmp_path / 'kit.yaml'))}}}\n")
    client.ask("state")
    client.ask("reroll")
    assert b"Private" not in b"".join(client.heard)


def test_a_page_that_shows_an_older_table_changes_nothing(tmp_path):
    client = client_for(tmp_path)
    before = client.session.revision
    client.ask("remove", id="a2")
    with pytest.raises(Refused, match=r"409 .*another tab"):
        client.ask("remove", id="a1", revision=before)
    assert client.piece("a1")


def test_the_text_of_a_crash_stays_in_the_terminal(tmp_path, monkeypatch, caplog):
    client = client_for(tmp_path)
    monkeypatch.setattr(client.session, "undo", lambda: {}["the Mule is d2"])
    with pytest.raises(Refused, match=r"500 Battlespace failed[^2]*$"):
        client.ask("undo")
    assert "the Mule is d2" in caplog.text


def test_a_busy_port_is_a_clear_error(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(f"edit --no-browser --port {taken.getsockname()[1]}")
    assert result.code == 2 and "is in use. Choose another" in result.err


@pytest.mark.parametrize(
    ("name", "cause"),
    [("bad.yaml", "bad.yaml:1"), ("none/new.yaml", "folder does not exist"), ("bad", '"bad.yaml"?'), (".", "a folder")],
)
def test_a_file_that_cannot_be_edited_is_refused_at_once(run, name, cause):
    Path("bad.yaml").write_text("scenario: hiest")
    result = run(f"edit --no-browser {name}")
    assert (result.code, result.out) == (2, "") and cause in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_the_command_prints_its_address_limits_requests_and_ends_on_ctrl_c(tmp_path):
    # A shell's background job starts with Ctrl-C ignored.
    program = (
        "import signal; signal.signal(2, signal.default_int_handler)\nimport battlespace.generator.cli as c; c.main()"
    )
    command = [sys.executable, "-c", program, "edit", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as editor:
        try:
            port = int(re.fullmatch(r"The editor is at http://127\.0\.0\.1:(\d+)/\n", editor.stdout.readline())[1])
            statuses = []
            for method, path, length in (("GET", "/", 0), ("POST", "/api/state", app.LARGEST_REQUEST + 1)):
                connection = http.client.HTTPConnection("127.0.0.1", port)
                connection.request(method, path, headers={"Content-Length": str(length)})
                statuses.append(connection.getresponse().status)
                connection.close()
        finally:
            editor.send_signal(signal.SIGINT)
        out, err = editor.communicate()
    assert statuses == [200, 413]
    assert (editor.returncode, err, out.splitlines()[-1]) == (0, "", "The editor has ended.")
    assert not list(tmp_path.iterdir())
