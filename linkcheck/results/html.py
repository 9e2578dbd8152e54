"""The report and the map as one page that needs nothing else. Its script builds it from the data inside it."""

import base64
import hashlib
import html
import json
import re
from importlib.resources import files
from string import Template

from linkcheck.model.report import Report
from linkcheck.results.escaping import inert_json, printable
from linkcheck.results.page.bundle import bundle
from linkcheck.results.page.data import page_data
from linkcheck.results.page.headline import check_headline, comparison, map_headline
from linkcheck.views.site_map import SiteMap

_FLAG = r"--(?:fail-on \w+|since [^\s)]+(?=\)))|(?<![^\s(])--[a-z-]{1,20}(?: -?\d+(?:[,.]\d+)*)?"


def as_html(report: Report, site_map: SiteMap, *, is_map: bool = False) -> str:
    folder = files("linkcheck.results.page")
    style, script = folder.joinpath("style.css").read_text("utf-8"), bundle(folder / "script", "main.js")
    headline = map_headline(report, site_map) if is_map else check_headline(report, site_map)
    data = page_data(report, site_map, is_map=is_map)
    return Template(folder.joinpath("template.html").read_text("utf-8")).substitute(
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        data=inert_json(json.dumps(data, ensure_ascii=False, separators=(",", ":"))).replace("<", "\\u003c"),
        # The headline needs no script, so a viewer that runs none still shows how the run ended.
        tone=headline.tone,
        word=headline.word,
        totals=_text(headline.totals),
        explanation=_sentence(headline.explanation),
        comparison=_sentence(comparison(report)),
        left_out="".join(f'<p class="callout">{_sentence(sentence)}</p>' for sentence in site_map.left_out),
        version=_text(report.tool.version),
        seconds=f"{report.summary.seconds:.1f}",
    )


def _text(text: str) -> str:
    return html.escape(printable(text))


def _sentence(text: str) -> str:
    """Set each flag as code, where no line breaks after its dashes."""
    return re.sub(_FLAG, r'<code class="flag">\g<0></code>', _text(text))


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
