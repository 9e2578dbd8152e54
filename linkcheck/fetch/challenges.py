"""Telling a bot challenge from the page that it stands in front of."""

import re
from collections.abc import Mapping

_HEADERS = {
    "cf-mitigated": ("challenge",),  # Cloudflare
    "x-vercel-mitigated": ("challenge", "deny"),
    "x-amzn-waf-action": ("challenge", "captcha"),
}
# Ordinary pages behind these services load their scripts too, so each mark is one that only a challenge has.
_PAGE = re.compile(
    rb"<title>\s*(?:Just a moment(?:\.\.\.|\xe2\x80\xa6)|Attention Required! \| Cloudflare|Client Challenge"
    rb"|Making sure you(?:'|&#39;)re not a bot!|Vercel Security Checkpoint|DDoS-Guard|Pardon Our Interruption"
    rb"|Sucuri WebSite Firewall[^<]*|Access to this page has been denied\.?|Human Verification)\s*</title>"
    rb"|window\._cf_chl_opt\s*=|<script id=\"anubis_challenge\"|src=\"https://\w+\.captcha-delivery\.com/"
    rb"|<div id=\"px-captcha\"|Request unsuccessful\. Incapsula incident ID|/\.well-known/sgcaptcha/\?",
    re.IGNORECASE,
)


def headers_challenge(headers: Mapping[str, str]) -> bool:
    return any(headers.get(name, "").lower() in values for name, values in _HEADERS.items())


def page_challenges(start_of_page: bytes) -> bool:
    return _PAGE.search(start_of_page) is not None
