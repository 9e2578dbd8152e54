import base64

import pytest

from linkcheck import Settings
from linkcheck.options.secrets import Secrets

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
