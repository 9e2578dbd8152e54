"""What is known about particular hosts on the web."""

from linkcheck.model import urls

_FOR_EXAMPLES = ("example.com", "example.net", "example.org", "example", "invalid", "test")  # By RFC 2606.
_DOMAIN_SELLERS = (
    *("hugedomains.com", "sedo.com", "sedoparking.com", "dan.com", "afternic.com", "buydomains.com", "bodis.com"),
    *("domainmarket.com", "undeveloped.com", "parkingcrew.net", "brandbucket.com", "squadhelp.com", "atom.com"),
    *("forsale.godaddy.com", "forsale.dynadot.com", "parked.com", "above.com", "expireddomains.com", "efty.com"),
)
_SHORTENERS = (
    *("bit.ly", "t.co", "goo.gl", "tinyurl.com", "ow.ly", "aka.ms", "git.io", "doi.org", "purl.org", "w3id.org"),
    *("is.gd", "buff.ly", "lnkd.in", "amzn.to", "youtu.be", "go.microsoft.com", "rebrand.ly", "cutt.ly"),
)
_HIDDEN_EMAIL = "/cdn-cgi/l/email-protection"  # Cloudflare's script turns it into a mailto: link.


def is_for_examples(url: str) -> bool:
    return _is_under(url, _FOR_EXAMPLES)


def sells_domains(url: str) -> bool:
    return _is_under(url, _DOMAIN_SELLERS)


def shortens_addresses(url: str) -> bool:
    return _is_under(url, _SHORTENERS)


def is_a_hidden_email(url: str) -> bool:
    return urls.without_query(url).endswith(_HIDDEN_EMAIL)


def _is_under(url: str, domains: tuple[str, ...]) -> bool:
    name = urls.split(url).hostname.rstrip(".")
    return name.endswith(domains) and any(name == each or name.endswith(f".{each}") for each in domains)
