import asyncio
import base64
from pathlib import Path

import pytest

import linkcheck
from linkcheck import Settings
from linkcheck.options.secrets import Secrets
from tests.helpers import check, faults, needs_browser
from tests.loopback import links

SECRET = "s3cretTOKEN99"


@pytest.mark.parametrize(
    "header",
    [
        f"X-Key: {SECRET}",
        f"Authorization: Bearer {SECRET}",
        f"Cookie: theme=dark; session={SECRET}",
        f"Authorization: Basic {base64.b64encode(f'me:{SECRET}'.encode()).decode()}",
    ],
)
def test_what_a_site_repeats_of_a_header_is_hidden(header):
    assert Secrets.of(Settings(header=[header])).hide(f"/a?k={SECRET}&t=dark") == "/a?k=***&t=dark"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("http://me:pw@h/a", "http://me:***@h/a"),
        ("https://t0ken@h/a", "https://***@h/a"),
        ("https://ghp_0123456789abcdefghij:x-oauth-basic@h/", "https://***@h/"),
        ("http://me:p#w@h/a", "http://me:***@h/a"),
        ("http://me:p/w@h/a", "http://me:***@h/a"),
        ("http://me:p@w@h/a", "http://me:***@h/a"),
        ("http://me@mail.test:pw@h/a", "http://me@mail.test:***@h/a"),
        *((each, each) for each in ("http://h:8080/@me", "http://h/a:b@c", "ssh://git@h/r", "http://[::1]/a@b")),
    ],
)
def test_credentials_in_any_address_are_hidden(written, shown):
    assert Secrets().hide(written) == shown


@pytest.mark.parametrize(
    "arguments",
    [
        ["--header", "X-Key:", SECRET],
        ["--header=Authorization: Bearer", f"{SECRET}.signed.part"],
        ["--header", "Cookie: a=b;", f"c={SECRET}"],
        [f"--header X-Key: {SECRET}"],
        [f"-HX-Key:{SECRET}"],
        [f"X-Key:{SECRET}"],
        [f"http://{SECRET}@[h"],
    ],
)
def test_a_mistyped_call_does_not_show_the_secret(cli, arguments):
    run = cli("--no-external", *arguments)
    assert run.code == 2
    assert SECRET.lower() not in (run.out + run.err).lower()


def hidden(text, *targets, header=()):
    return Secrets.of(Settings(targets=targets or ["."], header=header)).hide(text)


@pytest.mark.parametrize(
    "header",
    [
        f"Authorization: Bearer   {SECRET}",
        f'COOKIE: session="{SECRET}"',
        f"Cookie: session= {SECRET} ; theme=dark",
    ],
)
def test_spaces_and_quotes_are_no_part_of_a_secret(header):
    assert hidden(f"/a?k={SECRET}", header=[header]) == "/a?k=***"


@pytest.mark.parametrize(
    "header", ["X-Mode: theme=midnight", f"X-Key: Other {base64.b64encode(b'a:midnight').decode()}"]
)
def test_only_cookies_and_basic_credentials_are_taken_apart(header):
    assert hidden("/midnight", header=[header]) == "/midnight"


def test_basic_credentials_that_cannot_be_decoded_are_hidden_as_they_are():
    assert hidden("/not-base64", header=["Authorization: Basic not-base64"]) == "/***"


@pytest.mark.parametrize("spelling", ["a/b c%21", "a/b%20c%2521", "a%2Fb%20c%2521", "a/b c!"])
def test_a_secret_is_hidden_however_it_is_escaped(spelling):
    assert Secrets(["a/b c%21"]).hide(f"?k={spelling}&") == "?k=***&"


def test_a_secret_that_begins_with_another_is_hidden_whole():
    assert Secrets(["abc123", "abc123-4", "uvw789"]).hide("abc123-4 abc123 uvw789") == "*** *** ***"


def test_a_value_too_short_to_be_a_secret_garbles_nothing():
    assert Secrets(["en-GB", "abc123"]).hide("/en-GB/abc123") == "/en-GB/***"


@pytest.mark.parametrize(
    ("userinfo", "text", "shown"),
    [
        (f"robert:{SECRET}", f"/robert?k={SECRET}", "/robert?k=***"),
        (SECRET, f"?k={SECRET}", "?k=***"),
        ("me:pw", f"Basic {base64.b64encode(b'me:pw').decode()}", "Basic ***"),
        (f"{'t' * 20}:x-oauth-basic", "t" * 20, "***"),
        (f"{'n' * 19}:password", "n" * 19, "n" * 19),
    ],
)
def test_a_targets_password_or_token_is_hidden_wherever_it_turns_up(userinfo, text, shown):
    assert hidden(text, f"https://{userinfo}@site.test/") == shown


def test_what_a_target_spells_out_is_no_secret():
    assert hidden("staging", "https://staging.site.test/", ".", header=["X-Env: staging"]) == "staging"


def test_text_with_a_secret_is_told_from_text_without():
    assert [Secrets([SECRET]).appear_in(each) for each in (f"/{SECRET}", "http://me:pw@h", "/a")] == [True, True, False]


@pytest.mark.parametrize(
    ("header", "text", "shown"),
    [
        ("X-Pin: 48213", "/48213/148213?a=48213&b=482130", "/***/148213?a=***&b=482130"),
        ("X-Pin: 48213", "/in?next=%2Fa%3Fp%3D48213", "/in?next=%2Fa%3Fp%3D***"),
        ("X-Key: kettle", "/kettle/?a=kettle&b=kettles", "/kettle/?a=***&b=kettles"),
        ("X-Pin: 12", "/12?page=12&pin=12", "/12?page=12&pin=***"),
        ("Cookie: logged_in=true; language=english", "/english?raw=true&l=english", "/english?raw=true&l=english"),
        ("Accept-Language: english", "?l=english", "?l=english"),
        (f"X-Key: {SECRET}", f"/file{SECRET}x", "/file***x"),
    ],
)
def test_a_value_is_hidden_where_it_is_no_ordinary_part_of_an_address(header, text, shown):
    assert hidden(text, header=[header]) == shown


def test_a_token_in_the_targets_query_is_a_secret_and_its_other_values_are_not():
    target = f"https://site.test/?id=dQw4w9WgXcQ&keyword=teapots&access_token={SECRET}"
    assert hidden(target, target) == target.replace(SECRET, "***")


@pytest.mark.parametrize("flags", [[], ["--header", "Cookie: session=0a1b2c3d4e"]])
def test_a_cookie_that_is_set_during_the_run_is_in_no_report_log_or_store(site, cli, workspace, flags):
    site.page("/", links(f"/gone?s={SECRET}", "/a"), headers={"Set-Cookie": f"session={SECRET}; HttpOnly"})
    site.page("/a", links("/b"))
    run = cli(site.url(), *flags, "-v", "--output", "r.html", "--store", "s.db", "--max-pages", "1")
    assert "/gone?s=***" in run.out
    assert SECRET not in run.out + run.err + workspace.read("r.html") + Path("s.db").read_text("latin-1")
    assert SECRET not in "".join(vars(cli("links", site.url(), *flags))[each] for each in ("out", "err"))


def test_secrets_that_were_asked_for_before_the_run_know_what_it_meets(site):
    site.page("/", headers={"Set-Cookie": f"session={SECRET}"})
    settings = Settings(targets=[site.url()])
    secrets = Secrets.of(settings)
    assert not secrets.appear_in(SECRET)
    asyncio.run(linkcheck.check(settings.model_copy()))
    assert secrets.appear_in(SECRET)


def test_another_host_cannot_have_a_text_hidden(site, other):
    site.page("/", links(other.url(), f"/{SECRET}"))
    other.page("/", headers={"Set-Cookie": f"session={SECRET}"})
    assert faults(check(site.url()), site) == {f"/{SECRET}": "not-found"}


@needs_browser
def test_a_cookie_that_a_script_sets_is_a_secret(site):
    site.page("/", f"<script>document.cookie = 'session={SECRET}'</script>" + links(f"/gone?s={SECRET}"))
    assert faults(check(site.url(), render=True), site) == {"/gone?s=***": "not-found"}
