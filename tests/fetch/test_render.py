import os
import subprocess
import sys

import pytest

from tests.helpers import CHROMIUM, check, faults, finding, needs_browser
from tests.loopback import Response, links

SCRIPT = "text/javascript"


@needs_browser
def test_scripts_make_links_anchors_and_redirects(site):
    site.page("/", "<div id=app></div><script src=/app.js></script>")
    site.page("/app.js", "fetch('/menu').then(r => r.text()).then(t => app.innerHTML = t)", type=SCRIPT)
    site.page("/menu", "<p id=made>" + links("#made", "/gone", "/leaves"), delay=0.7)
    site.page("/leaves", "<script>location = '/lost'</script>")
    assert faults(check(site.url(), render=True), site) == {"/gone": "not-found", "/lost": "not-found"}
    assert site.hits["/"] == 1


@needs_browser
@pytest.mark.parametrize("allowed", [True, False])
def test_the_browsers_requests_obey_the_rules_at_every_hop(site, other, allowed):
    socket = f"new WebSocket('ws://127.0.0.1:{other.port}/socket')"
    site.page("/", f"<script>fetch('/out'); fetch('/change', {{method: 'POST'}}); {socket}</script>")
    site.redirect("/out", other.url("/landing"))
    check(site.url(), render=True, header=["X-Key: secret"], allow_private=allowed)
    sent = [(each.path, each.headers["X-Key"]) for each in site.requests if each.path in ("/out", "/change")]
    assert sent == [("/out", "secret")] * 2  # The start page is shown again at the end, to prove the login.
    assert [(each.path, each.headers["X-Key"]) for each in other.requests] == [("/landing", None)] * 2 * allowed


@needs_browser
@pytest.mark.parametrize("script", ["setInterval(() => fetch('/'), 100)", "while (true) {}"])
def test_a_page_that_never_settles_times_out(site, script):
    site.page("/", links("/restless"))
    site.page("/restless", f"<script>{script}</script>")
    assert finding(check(site.url(), render=True, timeout=4, retries=0), "/restless").reason == "timeout"


@needs_browser
def test_a_page_that_is_too_slow_once_is_rendered_again(site):
    site.routes["/"] = lambda request: Response("<script>while (true) {}</script>" if site.hits["/"] == 1 else "<p>Tea")
    assert check(site.url(), render=True, timeout=8).complete


def test_a_missing_browser_gets_the_install_command(site):
    with pytest.raises(ValueError, match="apt-get install chromium"):
        check(site.url(), render=True, browser="no-such-browser")


@pytest.mark.parametrize(("module", "flag"), [("playwright", "--render"), ("distributed", "--cluster=x:1")])
def test_a_missing_extra_gets_the_install_command(site, module, flag):
    program = f"import sys; sys.modules['{module}'] = None; from linkcheck.cli.main import run; run()"
    run = subprocess.run([sys.executable, "-c", program, site.url(), flag], capture_output=True, text=True)
    assert (run.returncode, len(run.stderr.splitlines())) == (2, 1)
    assert "pip install" in run.stderr


@pytest.mark.parametrize(("user", "sandboxed"), [(0, False), (1000, True)])
def test_only_root_goes_without_the_sandbox(site, workspace, monkeypatch, user, sandboxed):
    script = f'#!/bin/sh\necho "$@" >"{os.getcwd()}/flags"\necho "No usable sandbox!" >&2\nexit 1\n'
    workspace.write({"browser": script})
    os.chmod("browser", 0o755)
    monkeypatch.setattr(os, "geteuid", lambda: user)
    with pytest.raises(ValueError, match="could not start") as refusal:
        check(site.url(), render=True, browser=os.path.abspath("browser"))
    assert ("--no-sandbox" not in workspace.read("flags")) == sandboxed
    assert ("user namespaces" in str(refusal.value)) == sandboxed


@needs_browser
def test_a_browser_that_cannot_start_gives_way_to_the_next(site, workspace, monkeypatch):
    broken = f'#!/bin/sh\ntouch "{os.getcwd()}/tried"\necho "No usable sandbox!" >&2\nexit 1\n'
    workspace.write({"bin/chromium": broken, "bin/google-chrome": f'#!/bin/sh\nexec "{CHROMIUM}" "$@"\n'})
    os.chmod("bin/chromium", 0o755)
    os.chmod("bin/google-chrome", 0o755)
    monkeypatch.setenv("PATH", os.path.abspath("bin"), prepend=os.pathsep)
    site.page("/", "<body><script>document.body.innerHTML = '<a href=/gone>a</a>'</script>")
    assert faults(check(site.url(), render=True), site) == {"/gone": "not-found"}
    assert os.path.exists("tried")


@needs_browser
def test_a_page_gets_more_time_for_an_anchor_that_it_lacks(site):
    site.page("/", links("/item#late"))
    site.page("/item", "<p id=app><script>setTimeout(() => app.innerHTML = '<b id=late>', 2000)</script>")
    assert faults(check(site.url(), render=True, timeout=60)) == {}


@needs_browser
def test_a_view_without_its_own_data_is_a_warning_even_behind_a_404(site):
    others = "fetch('/api/me'); fetch(location.pathname + '/reviews'); fetch('?', {headers: {'x-prefetch': 1}})"
    own = "fetch('/api' + location.pathname).then(r => r.text()).then(t => app.innerHTML = t)"
    app = f"<div id=app></div><script>{others}; {own}</script>"
    site.page("/", links("/tea/1", "/tea/9"))
    site.page("/tea/1", app, status=404)
    site.page("/tea/9", app)
    site.page("/api/tea/1", links("/gone"))
    report = check(site.url(), render=True, timeout=60)
    assert faults(report, site) == {"/gone": "not-found", "/tea/1": "blocked", "/tea/9": "soft-404"}
