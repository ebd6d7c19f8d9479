"""Pages that stall or mislead a crawler.

In each, WORD is "right" in the old build and "wrong" in the new one, which is at another address.
That must be the only finding, so each test also shows that its trap raises no false alarm.
"""

import pytest
import web_server
from conftest import model_of

OUT = '<p id="out">-</p>'
SAY = "out.textContent = 'WORD'"
GO = f'<button onclick="{SAY}">Go</button>'


def button(action, label="Go"):
    return f'<button onclick="{action}">{label}</button>'


# By name: the first page, the steps of the finding, and any other pages.
TRAPS = {
    "ids and links that are new on each load": (
        '<a id="{token}" href="/next?session={token}">Next</a><p id="{token}">Text</p>',
        ["click Next", "click /next > Go"],
        {"/next": OUT + f'<button id="{{token}}" onclick="{SAY}">Go</button>'},
    ),
    "alert": (button("alert('It is WORD')"), ["click Go"]),
    "alert while loading": (
        "<script>alert('Hello')</script>" + GO,
        ["close Alert", "click Go"],
    ),
    "confirm": (button(f"if (confirm('Sure?')) {SAY}"), ["click Go", "click Confirm > OK"]),
    "prompt": (
        button(f"if (prompt('Name?', 'Ann') === 'Ann') {SAY}"),
        ["click Go", "click Prompt > OK"],
    ),
    "beforeunload": (
        "<script>onbeforeunload = (event) => event.preventDefault()</script><a href=/next>Next</a>",
        ["click Next", "click Leave site? > Leave"],
        {"/next": "<p>WORD</p>"},
    ),
    "print": (button(f"print(); {SAY}"), ["click Go"]),
    "mailto": (f'<a href="mailto:ann@example.com" onclick="{SAY}">Write</a>', ["click Write"]),
    "download": (
        '<a href="/report">Get</a>',
        ["click Get"],
        {"/report": lambda r: r.answer(r.server.word, Content_Disposition="attachment")},
    ),
    "target=_blank": (
        '<a href="/next" target="_blank">Next</a>',
        ["click Next", "click tab /next > Go"],
        {"/next": OUT + button(f"setTimeout(() => {SAY}, 900)")},
    ),
    "window.open": (
        button("window.open('/next', 'other', 'width=300')", "Open"),
        ["click Open", "click tab /next > Go"],
        {"/next": button(f"opener.{SAY}; window.close()")},
    ),
    "showOpenFilePicker": (
        button(
            "showOpenFilePicker().then(([it]) => it.getFile()).then((file) =>"
            " out.textContent = file.name + ' WORD', () => {})"
        ),
        ["click Go", 'open "sample.txt" in Choose'],
    ),
    "shuffled list": (
        "<ul>{shuffled:<li>Ash|<li>Birch|<li>Cedar|<li>Elm|<li>Fir|<li>Oak|<li>Yew}</ul>" + GO,
        ["click Go"],
    ),
    "blinking title": (
        "<script>setInterval(() => document.title = document.title ? '' : 'News', 300)</script>"
        + GO,
        ["click Go"],
    ),
    "cookie wall": (
        GO + '<div style="position: fixed; inset: 0; background: #0008"><h2>Cookies</h2>'
        + button("parentNode.remove()", "Accept"),
        ["click Cookies > Accept", "click Go"],
    ),
    "cookie banner": (
        GO + '<div style="position: fixed; inset: 0 0 70%; background: #fff">'
        + button("parentNode.remove()", "Accept"),
        ["click Accept", "click Go"],
    ),
    "endless list": (
        GO + """<ul id="list"></ul><p id="end">More</p><script>
        let rows = 0;
        new IntersectionObserver(([seen]) => {
          for (let i = 0; seen.isIntersecting && i < 60; i++)
            list.insertAdjacentHTML('beforeend', `<li><button>Row ${++rows}</button>`);
        }).observe(end)</script>""",
        ["click Go"],
    ),
    "debounce, transition and slow request": (
        '<input aria-label="Find" oninput="setTimeout(() => out.style.opacity = 0.5, 600)"><script>'
        "out.style.transition = '20s';"
        "out.ontransitionend = async () => out.textContent = await (await fetch('/slow')).text()"
        "</script>",
        ['type "Test 42" into Find'],
        {"/slow": lambda r: web_server.slowly(r.server.word, 0.3)(r)},
    ),
    "polling, a long poll and a stream": (
        "<script>setInterval(() => fetch('/tick'), 400); fetch('/never')</script>"
        + button("new EventSource('/events').onmessage = (e) => out.textContent = e.data"),
        ["click Go"],
        {
            "/tick": "tock",
            "/never": web_server.never,
            "/events": lambda r: web_server.event_stream(r.server.word)(r),
        },
    ),
    "time and chance": (
        button("out.textContent = [Date(), Math.random(), crypto.randomUUID(), 'WORD'].join(' ')"),
        ["click Go"],
    ),
    "hover menu": (
        "<style>nav button { display: none } nav:hover button { display: inline }</style>"
        f"<nav>Tools {GO}</nav>",
        ['hover over label "Tools"', "click Go"],
    ),
    "pointer cursor and delegation": (
        '<div style="cursor: pointer">Press</div>'
        f"<script>onclick = (e) => e.target.textContent === 'Press' && ({SAY})</script>",
        ['click label "Press"'],
    ),
    "closed shadow root": (
        '<div id="host"></div><script>'
        f"host.attachShadow({{mode: 'closed'}}).innerHTML = `{GO}`</script>",
        ["click Go"],
    ),
    "frame": (
        '<iframe src="/inner"></iframe>',
        ["click Go"],
        {"/inner": OUT + button(f"setTimeout(() => {SAY}, 900)")},
    ),
    "frame of another origin": (
        '<iframe sandbox="allow-scripts" src="/inner" style="margin: 900px 400px"></iframe>',
        ["click Go"],
        {"/inner": OUT + button(f"setTimeout(() => {SAY}, 900)")},
    ),
    "replaced built-ins": (
        "<script>Array.from = JSON.stringify = getComputedStyle = null;"
        "Object.defineProperty(Element.prototype, 'localName', { get() { throw 1 } })</script>"
        + GO,
        ["click Go"],
    ),
    "form": (
        f'<form onsubmit="{SAY}; return false"><input type="email" required aria-label="Mail">'
        '<input type="date" required aria-label="Day">'
        '<input type="checkbox" required aria-label="Agree"><button>Send</button></form>',
        [
            'type "test@example.com" into Mail',
            'type "2024-06-12" into Day',
            "click Agree",
            "click Send",
        ],
    ),
    "emptied document": (button("document.open()", "Empty") + GO, ["click Go"]),
    "answer that ends with its connection": (
        button("fetch('/old').then(async (answer) => out.textContent = await answer.text())"),
        ["click Go"],
        {"/old": lambda r: r.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + r.server.word.encode())},
    ),
}


def servers_for(serve, first, others):
    pages = {"/": OUT + first, **others}
    servers = []
    for word in ("right", "wrong"):
        texts = {at: it if callable(it) else it.replace("WORD", word) for at, it in pages.items()}
        servers.append(serve(texts))
        servers[-1].word = word
    return [server.url for server in servers]


@pytest.mark.parametrize("name", TRAPS)
def test_only_the_change_is_found(guidart, serve, name):
    first, steps, *others = TRAPS[name]
    guidart.configure('deadlines.step = "2s"' if "poll" in name else "")
    size = ["--sample", "1"] if name == "form" else []
    result = guidart.compare(*servers_for(serve, first, *(others or [{}])), *size)
    [(kind, events, differences)] = result.findings
    assert (kind, events) == ("changed", steps)
    [(_, _, expected, actual)] = differences
    assert "right" in expected and actual == expected.replace("right", "wrong")
    assert result.json["tests"]["flaky"] == 0
    assert (result.json["masked"] > 0) == ("each load" in name or "shuffled" in name)


def test_an_endless_loop_is_a_hang_and_the_run_goes_on(guidart, serve):
    guidart.configure('deadlines.step = "1s"')
    page = button("while ('WORD' === 'wrong');", "Loop") + GO
    result = guidart.compare(*servers_for(serve, page, {}))
    assert [(kind, events) for kind, events, _ in result.findings] == [
        ("hung", ["click Loop"]),
        ("changed", ["click Go"]),
    ]


def test_only_new_exceptions_errors_and_failures_are_findings(guidart, serve):
    page = "<script>const bad = 'WORD' === 'wrong'; oldMistake()</script>" + "".join(
        [
            button("bad && setTimeout(() => null.size)", "Throw"),
            button("bad && Promise.reject(new Error('no'))", "Reject"),
            button("bad && console.error('odd')", "Log"),
            button("fetch(bad ? '/gone' : '/')", "Fetch"),
            button("oldToo()", "Known"),
        ]
    )
    result = guidart.compare(*servers_for(serve, page, {}))
    assert {events[0]: kind for kind, events, _ in result.findings} == {
        "click Throw": "crashed",
        "click Reject": "crashed",
        "click Log": "changed",
        "click Fetch": "changed",
    }
    assert "GET /gone failed: status 404" in result.out
    assert len(result.json["known_problems"]) == 2


def test_like_pages_and_rows_are_sampled(guidart, serve):
    rows = "".join(f'<li><a href="/item/{n}">Item {n}</a>' for n in range(200))
    menu = '<nav><a href="/">Home</a></nav>'

    def item(request):
        following = int(request.path.rpartition("/")[2]) + 1
        request.answer(f'{menu}<button>Buy</button><a href="/item/{following}">Next</a>')

    events, _ = model_of(guidart, serve({"/": f"{menu}<ul>{rows}</ul>", "/item/*": item}).url)
    assert sorted(events) == [
        "click /item/* > Buy",
        "click /item/* > Next",
        "click Home",
        "click Item 0",
        "click Item 100",
        "click Item 199",
        "close /item/*",
        "close main window",
    ]


def test_a_reused_page_keeps_nothing_of_the_test_before(guidart, serve):
    page = """<pre id="out"></pre><script>
      const base = new Promise((done) => Object.assign(indexedDB.open('base'), {
        onupgradeneeded: (event) => event.target.result.createObjectStore('notes'),
        onsuccess: (event) => done(event.target.result) }));
      const notes = async () => (await base).transaction('notes', 'readwrite').objectStore('notes');
      onpagehide = () => localStorage.left = 'left';
      (async () => {
        const found = [localStorage.length, sessionStorage.length, document.cookie, name,
          location.hash, await caches.keys(), await navigator.clipboard.readText()];
        (await notes()).count().onsuccess = (event) => out.append([found, event.target.result]);
      })();
    </script>"""
    actions = [
        "localStorage.a = sessionStorage.a = window.name = document.cookie = location.hash = 'a=1'",
        "notes().then((store) => store.put(1, 1)); caches.open('old')",
        "navigator.clipboard.writeText('copied'); window.open('/')",
    ]
    url = serve({"/": page + "".join(map(button, actions, ["One", "Two", "Three"]))}).url
    guidart("record", url, "--fresh", "--length", "2", status=0)
    result = guidart("run", url, "-j1", "--json", status=0).json
    assert result["masked"] == 0 and result["tests"]["flaky"] == 0
    assert list(result["fresh"]) == ["a sample checks the branches"] and result["branched"] > 10
