from tests.loopback import links


def test_an_identity_is_shown_only_where_it_differs(site, cli):
    site.page("/", links("/plain", "/folder/", "/plain#part", "mailto:me@example.com"))
    assert [line.split(maxsplit=1)[1] for line in cli("links", site.url()).out.splitlines()[2:]] == [
        site.url("/plain"),
        f"{site.url('/folder/')}  (the same page as {site.url('/folder')})",
        f"{site.url('/plain#part')}",
        "mailto:me@example.com  (skipped: scheme)",
    ]
