"""What gets out to a server, logging in, and the ways to name a web application."""

import base64
import json
import shutil

import pytest
import web_server
from conftest import ROOT, model_of

SECRET = "s3cret é&word"
GO = "<button onclick=\"textContent = 'Gone'\">Go</button>"


def writes_of(server):
    return sorted({line for line in server.heard if not line.startswith("GET") or "out" in line})


def writing_pages(other):
    actions = {
        "Post": "fetch('/items', {method: 'POST', body: 'name=WORD'})",
        "Put": "with (new XMLHttpRequest) open('PUT', '/items/7'), send()",
        "Beacon": "navigator.sendBeacon('/beacon')",
        "Socket": "socket.send('hello')",
        "Worker": "new Worker('/worker.js')",
        "Tab": "window.open('/tab')",
        "Away": f"location = '{other}/away'",
        "Ask": f"fetch('{other}/ask', {{method: 'DELETE'}}); new WebSocket('ws{other[4:]}')",
        "Bounce": "fetch('/bounce')",
    }
    page = (
        f'<img src="{other}/pixel.png"><script async src="{other}/tracker.js"></script>'
        f'<link rel="preconnect" href="{other}"><a href="{other}/link">Elsewhere</a>'
        '<form method="post" action="/form"><button>Send</button></form>'
        '<a href="/session/end">Log out</a><a href="/logout">Bye</a>'
        "<script>const socket = new WebSocket(`ws://${location.host}/socket`);"
        "onpagehide = () => navigator.sendBeacon('/left');"
        "fetch('/seen', {method: 'POST'})</script>"
    ) + "".join(f'<button onclick="{code}">{name}</button>' for name, code in actions.items())
    worker = """fetch('/patch', {method: 'PATCH'});
        new WebSocket(`ws://${location.host}/socket`).onopen = (event) => event.target.send('hi')"""
    return {
        "/": page,
        "/socket": web_server.web_socket,
        "/worker.js": lambda request: request.answer(worker, Content_Type="text/javascript"),
        "/tab": "<script>fetch('/from-tab', {method: 'POST'})</script>",
        "/bounce": lambda request: request.answer("", 302, Location=other + "/bounced"),
    }


def test_no_write_is_delivered_and_no_other_origin_reached(guidart, serve):
    other = serve({})
    old, new = serve(writing_pages(other.url)), serve(writing_pages(other.url))
    new.pages["/"] = new.pages["/"].replace("name=WORD", "name=")
    result = guidart.compare(old.url, new.url)

    assert other.heard == writes_of(old) == writes_of(new) == []
    assert "GET /session/end" not in old.heard
    assert result.findings == [
        ("changed", ["click Post"], [('request "POST /items"', "content", "name=WORD", "name=")])
    ]
    summary = guidart("report", status=1).out
    assert "`allow_writes`" in summary and "POST /items" in summary
    assert "`allow_origins`" in summary and other.url in summary


def test_only_what_is_allowed_gets_out(guidart, serve):
    other = serve({})
    server = serve(writing_pages(other.url))
    guidart.configure(
        f'[web]\nallow_writes = ["PUT /items/*", "SEND /socket"]\nallow_origins = ["{other.url}"]'
    )
    model_of(guidart, server.url)
    assert writes_of(server) == ["PUT /items/7", "SEND /socket"]
    assert "GET /pixel.png" in other.heard and writes_of(other) == []


@pytest.mark.parametrize(
    "script, setting",
    [
        ("<script src='OTHER/lib.js'></script><script>lib.start()</script>", "allow_origins"),
        (
            "<script>fetch('/query', {method: 'POST'}).then((answer) =>"
            " document.body.append(answer.ok ? 'Data' : 'Sorry'))</script>",
            'allow_writes = ["POST /query"]',
        ),
        ("<p>Loading…<script>fetch('OTHER/data')</script>", "allow_origins"),
        ("<script>location = 'OTHER/login'</script>", "allow_origins"),
    ],
)
def test_two_equally_broken_pages_do_not_pass(guidart, serve, script, setting):
    url = serve({"/": GO + script.replace("OTHER", serve({}).url)}).url
    assert setting in guidart("compare", url, url, status=3).err


def guarded(is_let_in, **refusal):
    def page(request):
        if is_let_in(request):
            request.answer(f"{GO}<p>{request.headers.get('Cookie')} {request.headers.get('X-Key')}")
        else:
            request.answer("No", 401, **refusal)

    return {"/": page}


def assert_kept_secret(guidart, secret, *results):
    """The model's export has all that the baseline's compressed states show at the start."""
    stored = [file for file in (guidart.folder / ".guidart").rglob("*") if file.is_file()]
    texts = [file.read_bytes() for file in stored] + [(r.out + r.err).encode() for r in results]
    assert not any(secret.encode() in text for text in texts)


BASIC = "Basic " + base64.b64encode(b"ann:tok3n-value").decode()
LOGINS = {
    'basic_auth = "ann:${KEY}"': lambda request: request.headers["Authorization"] == BASIC,
    'headers.X-Key = "${KEY}"': lambda request: request.headers["X-Key"] == "tok3n-value",
    'cookies.id = "${KEY}"': lambda request: request.headers["Cookie"] == "id=tok3n-value",
    'storage_state = "state.json"': lambda request: request.headers["Cookie"] == "id=tok3n-value",
}


@pytest.mark.parametrize("setting", LOGINS)
def test_a_login_from_the_settings_stays_secret(guidart, serve, setting):
    url = serve(guarded(LOGINS[setting], WWW_Authenticate='Basic realm="x"')).url
    assert "basic_auth" in guidart("rip", url, status=3).err

    state = {"cookies": [{"name": "id", "value": "tok3n-value", "domain": "example.com"}]}
    (guidart.folder / "state.json").write_text(json.dumps(state), encoding="utf-8-sig")
    guidart.configure("[web]\n" + setting)
    if "${" in setting:
        assert "KEY is not set" in guidart("rip", url, status=2).err
    guidart.environment["KEY"] = "tok3n-value"
    ripped = guidart("rip", url, status=0)
    assert_kept_secret(guidart, "tok3n-value", ripped)


def test_opening_steps_log_in_once_that_is_allowed(guidart, serve):
    def pages(word):
        def login(request):
            assert request.body == "key=s3cret+%C3%A9%26word"
            request.answer(f"<button onclick=\"textContent = '{word} {SECRET}'\">Go</button>")

        form = '<form method="post" action="/in"><input name="key"><button>Enter</button></form>'
        return {"/": form, "/in": login}

    urls = [serve(pages(word)).url for word in ("right", "wrong")]
    setup = """[[setups]]\nname = "in"\nsteps = ['type "${KEY}" into key', 'click Enter']"""
    guidart.environment["KEY"] = SECRET
    guidart.configure(setup)
    refused = guidart("compare", *urls, status=3)
    assert 'allow_writes = ["POST /in"]' in refused.err

    guidart.configure('web.allow_writes = ["POST /in"]\navoid = ["fill", "Test 42"]\n' + setup)
    result = guidart.compare(*urls)
    [(_, events, differences)] = result.findings
    assert events[-1] == "click /in > Go"
    assert differences[0][2:] == ("right ${KEY}", "wrong ${KEY}")
    assert_kept_secret(guidart, "s3cret", refused, result, guidart("rip", urls[0], status=0))


def test_a_server_command_is_found_started_and_reset(guidart):
    shutil.copy(ROOT / "tests/web_server.py", guidart.folder)
    old, new = (f"/usr/bin/python3 web_server.py {step}" for step in (1, 2))
    result = guidart.compare(old, new, "--length", "2")
    assert result.findings[0] == ("changed", ["click Sign"], [("count", "text", "1", "2")])
    assert result.json["masked"] == result.json["tests"]["flaky"] == 0
    assert not (guidart.folder / "book.txt").exists()

    guidart.configure('web.url = "http://localhost:8123/"')
    broken = guidart("run", "/usr/bin/python3 web_server.py oops", "--json", status=1)
    assert [kind for kind, _, _ in broken.findings] == ["crashed"] and "ValueError" in broken.out


def test_a_folder_a_file_and_a_url_are_the_same_application(guidart, serve):
    page = f'{GO}<a href="">Again</a><script src="../lib/é.js"></script>'
    script = "document.body.append(location.href + ' ' + location.host)"
    files = {"my app/index.html": page, "my app/other.html": page, "lib/é.js": script}
    for name, text in files.items():
        (guidart.folder / name).parent.mkdir(exist_ok=True)
        (guidart.folder / name).write_text(text, encoding="utf-8-sig")
    guidart("init", "my app", status=0)
    guidart("record", "--length", "1", status=0)
    for app in ["my app/other.html", serve({"/v2/": page, "/lib/*": script}).url + "/v2/"]:
        assert guidart("run", app, "--json", status=0).json["tests"]["passed"] == 4


def test_a_server_that_is_down_cannot_be_tested(guidart, serve):
    server = serve({})
    server.shutdown()
    server.server_close()
    assert "cannot be reached" in guidart("rip", server.url, status=3).err
