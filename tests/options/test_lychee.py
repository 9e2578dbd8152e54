import json
import os

import pytest

from linkcheck.options import config
from tests.loopback import links


def report_of(cli, *arguments):
    return json.loads(cli(*arguments, "--format=json").out)


def broken(cli, *arguments):
    return {each["url"] for each in report_of(cli, *arguments)["findings"]}


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ("accept = [200, 403]", "accept", ["200", "403"]),
        ("accept = '200..=202, 429'", "accept", ["200-202", "429"]),
        ("accept = ['401..404', '998..', '..101']", "accept", ["401-403", "998-999", "100-100"]),
        ("accept_timeouts = true", "severity", {"timeout": "ignore"}),
        ("exclude = ['^(?i)a[[:digit:]]\\z']", "exclude", [r"(?i)^a[0-9]\Z"]),
        ("host_concurrency = 3", "per_host", 3),
        ("host_request_interval = '50ms'", "delay", 50),
        ("include_fragments = 'full'", "fragments", True),
        ("include_fragments = 'full'", "text_fragments", True),
        ("suggest = true", "archive", True),
        ("include_fragments = false", "fragments", False),
        ("max_cache_age = '1day 2h'", "cache_ttl", 93_600),
        ("max_concurrency = 9", "concurrency", 9),
        ("max_retries = 5", "retries", 5),
        ("no_progress = true", "quiet", True),
        ("offline = true", "external", False),
        ("remap = ['https://a/(?<rest>.*)  https://b/$rest']", "remap", ["https://a/(?P<rest>.*) https://b/${rest}"]),
        ("scheme = ['https']\nexclude = ['x']", "exclude", ["^http://", "x"]),
        ("timeout = 7", "timeout", 7),
        ("user_agent = 'curl/8'", "user_agent", "curl/8"),
    ],
)
def test_a_setting_with_a_counterpart_applies(workspace, line, name, value):
    workspace.write({"lychee.toml": line})
    settings, _, hints = config.load({})
    assert (getattr(settings, name), hints) == (value, ())


def test_one_hint_names_the_rest_and_none_of_it_is_used(workspace, cli, other):
    lines = [
        "header = {X-Key = 'hunter22'}",
        "insecure = true",
        "preprocess = {command = 'touch ran'}",
        "exclude = ['\\p{L}', 'skip']",
        "timeout = 'soon'",
        "exclude_all_private = true",
        "include_mail = false",
    ]
    workspace.write({"lychee.toml": "\r\n".join(lines).encode("utf-8-sig"), "a.md": f"[a](skip) <{other.url()}>"})
    other.pages("/")
    report = report_of(cli, "--allow-private")
    (hint,) = report["hints"]
    assert hint.endswith(": header, insecure, preprocess, exclude (entry 1), timeout.")
    assert (report["findings"], other.requests[0].headers["X-Key"], os.path.exists("ran")) == ([], None, False)
    assert not config.load({}).settings.insecure


@pytest.mark.parametrize(
    ("files", "named", "timeout"),
    [
        ({"Cargo.toml": "[workspace.metadata.lychee]\ntimeout = 7"}, None, 7),
        ({"Cargo.toml": "[package]", "pyproject.toml": "[tool.lychee]\ntimeout = 7 # not linkcheck"}, None, 7),
        ({"package.json": '{"lychee": {"timeout": 7}}'}, None, 7),
        ({"package.json": '{"scripts": {"links": "lychee ."}}'}, None, 20),
        ({".config/lychee.toml": "timeout = 7\ncache = true"}, ".config/lychee.toml", 7),
        ({"lychee.toml": "timeout = 7", "linkcheck.toml": ""}, None, 20),
        ({"lychee.toml": "timeout = 7", "pyproject.toml": "[tool.linkcheck]"}, None, 20),
        ({"lychee.toml": "timeout = 7", "pyproject.toml": "[project]"}, "pyproject.toml", 20),
    ],
)
def test_lychees_config_is_found_where_lychee_looks_unless_we_have_our_own(workspace, files, named, timeout):
    workspace.write(files)
    assert config.load({}, named).settings.timeout == timeout


@pytest.mark.parametrize("pattern", ["^old/", "./old", r"^\./old", "/old/", ".*/old/.*", "(^|/)old/", "**/old"])
def test_exclude_path_is_a_regular_expression(workspace, cli, pattern):
    workspace.write({"lychee.toml": f"exclude_path = ['{pattern}']", "old/a.md": "[a](x)", "bold/a.md": "[a](x)"})
    assert broken(cli) == {"bold/x"}


@pytest.mark.parametrize(
    ("pattern", "skipped"),
    [
        ("^file://", {"api/a b.pdf", "docs/api/c.md", "d.md"}),
        (r"file://.*\.pdf$", {"api/a b.pdf"}),
        ("file:///.*/api/", {"api/a b.pdf", "docs/api/c.md"}),
        (r"(?i)^file:\/\/(.+)\/API\/c", {"docs/api/c.md"}),
        ("file://HERE/api/a%20b", {"api/a b.pdf"}),
        ("file:///github/workspace/api", {"api/a b.pdf"}),
        (r"^file:///home/runner/work/my\.site/my\.site/(d\.md|docs/)", {"d.md", "docs/api/c.md"}),
        ("file:///home/runner/work/[^/]+/[^/]+/docs", {"docs/api/c.md"}),
        ("file://.*/work", set()),
        ("file:///etc/", set()),
    ],
)
@pytest.mark.parametrize(("name", "form"), [(".lycheeignore", "{}"), ("lychee.toml", "exclude = ['{}']")])
def test_a_file_url_pattern_matches_paths_and_no_web_address(workspace, cli, other, name, form, pattern, skipped):
    hrefs = {"api/a b.pdf", "docs/api/c.md", "d.md", other.url("/api/a.pdf")}
    workspace.write({"a.md": "".join(f"[a](<{each}>)\n" for each in hrefs)})
    workspace.write({name: form.format(pattern.replace("HERE", os.getcwd()))})
    assert broken(cli, "--allow-private") == hrefs - skipped


def test_include_wins_over_exclude_but_lifts_no_action_guard(workspace, cli, site):
    site.page("/", links("/out/a", "/out/b", "/logout"))
    workspace.write({"lychee.toml": "exclude = ['/out/']\ninclude = ['/out/a', 'logout']"})
    assert broken(cli, site.url(), "--header=X-Key: hunter22") == {site.url("/out/a")}
    assert not site.hits["/logout"]
