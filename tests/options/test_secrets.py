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
