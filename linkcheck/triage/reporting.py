"""From what a run has found to its Report. Every text passes the secrets' filter on the way."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import cache

from linkcheck.crawl.scope import Scope
from linkcheck.crawl.unread import unread_hash_routes, unread_pdfs
from linkcheck.judge.links import Judgement
from linkcheck.judge.problems import Place, Problem
from linkcheck.model.links import MAX_TEXT
from linkcheck.model.outcomes import Kind
from linkcheck.model.reasons import Severity
from linkcheck.model.redirects import Redirect
from linkcheck.model.report import (
    MAX_OCCURRENCES,
    Finding,
    Occurrence,
    RedirectToAdd,
    Report,
    Skipped,
    Source,
    Stopped,
    Summary,
)
from linkcheck.model.site import Site
from linkcheck.model.stopping import Stop
from linkcheck.model.wording import count
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.triage.sites import sites_read

_LONGEST_TEXT = 80


class Reporter:
    def __init__(self, settings: Settings, site: Site, scope: Scope, secrets: Secrets) -> None:
        self._settings, self._site, self._scope, self._secrets = settings, site, scope, secrets
        self._page_name = cache(lambda url: self._shown(scope.mounts.name(url)))
        self._path_name = cache(lambda path: self._shown(os.path.relpath(path)))

    def report(
        self,
        judgement: Judgement,
        targets: list[str],
        stopped: Stop | None,
        fixed: list[str],
        seconds: float,
        hints: list[str],
    ) -> Report:
        site, files = self._site, self._scope.files
        findings = list(map(self._finding, judgement.problems))
        fixed = [] if stopped else fixed  # What a stopped run did not reach is not known to be mended.
        new = Counter(each.severity for each in findings if each.is_new)
        unread = {"PDF file": unread_pdfs(site, self._scope), "hash route": unread_hash_routes(site, self._scope)}
        unread_hints = [
            f"Did not read {count(len(names), noun)} for links, such as {min(names)}."
            for noun, names in unread.items()
            if names
        ]
        return Report(
            targets=list(map(self._shown, targets)),
            complete=stopped is None,
            stopped=Stopped(reason=stopped[0], message=self._shown(stopped[1])) if stopped else None,
            summary=Summary(
                pages=len(site.identities) + self._lists_read(),
                unread=len(site.unread - site.identities) + files.unread + sum(map(len, unread.values())),
                links=site.link_count,
                errors=new[Severity.ERROR],
                warnings=new[Severity.WARNING],
                notices=new[Severity.NOTICE],
                old=len(findings) - new.total(),
                fixed=len(fixed),
                skipped=len(judgement.skipped),
                seconds=round(seconds, 2),
            ),
            sites=sites_read(site, self._scope.mounts, self._shown),
            findings=findings,
            skipped=[
                Skipped(url=self._shown(url), reason=reason, count=tally.count, page=self._shown(tally.first_page))
                for (url, reason), tally in sorted(judgement.skipped.items(), key=lambda each: each[0])
            ],
            fixed=list(map(self._shown, fixed)),
            hints=list(
                map(self._shown, [*files.hints, *self._scope.hints, *unread_hints, *self._hints(stopped), *hints])
            ),
        )

    def _finding(self, problem: Problem) -> Finding:
        return Finding(
            url=self._shown(problem.name),
            kind="file" if problem.on_disk else "web",
            redirects=list(map(self._shown, problem.redirects)),
            verdict=problem.fault.verdict,
            reason=problem.fault.reason,
            severity=problem.severity,
            status=problem.fault.status,
            message=self._shown(problem.fault.message),
            group=problem.group and self._shown(problem.group),
            history=problem.history,
            redirect_to_add=problem.redirect and self._redirect(problem.redirect),
            occurrence_count=problem.count,
            occurrences=list(map(self._occurrence, problem.places[:MAX_OCCURRENCES])),
        )

    def _occurrence(self, place: Place) -> Occurrence:
        page, source = self._page_name(place.page), None
        if written := place.written:
            is_plain = written.spelling.isprintable() and not written.spelling.startswith(" ")
            end = written.column + len(written.spelling) if is_plain else None
            source = Source(
                path=self._path_name(written.path), line=written.line, column=written.column, end_column=end
            )
        elif self._scope.mounts.holds(place.page):
            source = Source(path=page, line=place.line)
        title, main = self._site.content_of(place.page).title, self._site.canonical_of(place.page)
        suggestion = self._shown(place.suggestion.text) if place.suggestion else None
        return Occurrence(
            page=page,
            title=title and self._shown(title[:MAX_TEXT]),
            canonical=self._page_name(main) if main != place.page else None,
            href=self._shown(place.link.href) if place.link else page,
            text=self._text(place),
            line=place.line,
            source=source,
            suggestion=suggestion,
            certain=bool(place.suggestion and place.suggestion.is_certain),
            new=place.new,
        )

    def _redirect(self, redirect: Redirect) -> RedirectToAdd:
        return RedirectToAdd(path=self._path_name(redirect.path), line=self._shown(redirect.line), frame=redirect.frame)

    def _lists_read(self) -> int:
        """Count the lists and menus that were targets. Sitemaps that --sitemap found are not among them."""
        lists = [url for url, page in self._site.pages.items() if page.kind is Kind.LIST]
        return len(lists) if not self._settings.sitemap else len(set(lists) & set(self._scope.files.documents))

    def _text(self, place: Place) -> str | None:
        texts = (link.text for link in (place.link, place.written and place.written.link) if link and link.text)
        text = " ".join(self._shown(next(texts, "")).split())
        return text[: _LONGEST_TEXT - 1] + "…" if len(text) > _LONGEST_TEXT else text or None

    def _hints(self, stopped: Stop | None) -> Iterator[str]:
        settings, site, scope = self._settings, self._site, self._scope
        for url in () if settings.render else dict.fromkeys(scope.start_pages):
            if url in site.pages and site.content_of(url).has_scripts and not site.leads_to_pages(url):
                yield settings.with_its_risk(f"{url} has scripts and no links. If they make its links, use --render.")
        for name, origin in scope.origins.items():
            if origin.robots.delay >= 1:
                yield f"The Crawl-delay in robots.txt held {name} to a request every {origin.robots.delay:g} s."
        found_sitemap = any(page.kind is Kind.LIST for page in site.pages.values())
        if settings.sitemap and not found_sitemap and not stopped:
            where = "robots.txt names none that works" if scope.crawled_origins else "a folder's needs --site-url"
            yield f"--sitemap read no sitemap.xml: {where}, and the usual place has none."

    def _shown(self, text: str) -> str:
        # A file's name may hold bytes that are not text.
        return self._secrets.hide(text if text.isascii() else text.encode(errors="replace").decode())
