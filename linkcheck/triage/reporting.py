"""From what a run has found to its Report. Every text passes the secrets' filter on the way."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from linkcheck.documents.formats import format_of_a_pdf
from linkcheck.judge.problems import Place, Problem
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
    Unread,
)
from linkcheck.model.stopping import Stop
from linkcheck.model.wording import count
from linkcheck.options.secrets import Secrets
from linkcheck.publishers.publisher import Location
from linkcheck.triage.sites import sites_read
from linkcheck.triage.survey import Survey
from linkcheck.triage.titles import title_of

_LONGEST_TEXT = 80


class Reporter:
    def __init__(self, survey: Survey, secrets: Secrets) -> None:
        self._survey, self._settings, self._crawled, self._secrets = survey, survey.settings, survey.crawled, secrets
        self._page_name = cache(lambda page: self._shown(survey.name_of(page)))
        self._path_name = cache(lambda path: self._shown(os.path.relpath(path)))
        self._title = cache(lambda page: title_of(page, survey))

    def report(
        self,
        problems: list[Problem],
        stopped: Stop | None,
        fixed: list[str],
        seconds: float,
        hints: list[str],
        commit: str | None,
    ) -> Report:
        survey, crawled, layout, workspace = self._survey, self._crawled, self._survey.layout, self._survey.workspace
        findings, skipped = list(map(self._finding, problems)), survey.judgement.skipped
        fixed = [] if stopped else fixed  # What a stopped run did not reach is not known to be mended.
        new = Counter(each.severity for each in findings if each.is_new)
        by_kind = list(self._unread_by_kind())
        all_unread = [*self._unread(), *by_kind]
        sources = [page for page in workspace.pages if workspace.kind_of(page) is not Kind.PART]
        unread_hints = [f"Did not read {each.description}" for each in by_kind]
        return Report(
            targets=list(map(self._shown, survey.targets.names)),
            complete=stopped is None,
            stopped=Stopped(reason=stopped[0], message=self._shown(stopped[1])) if stopped else None,
            summary=Summary(
                pages=len(sources) + len(crawled.identities) + self._lists_read(),
                unread=sum(len(each.names) for each in all_unread),
                links=crawled.link_count + sum(map(len, workspace.pages.values())),
                errors=new[Severity.ERROR],
                warnings=new[Severity.WARNING],
                notices=new[Severity.NOTICE],
                old=len(findings) - new.total(),
                fixed=len(fixed),
                skipped=len(skipped),
                seconds=round(seconds, 2),
            ),
            sites=sites_read(workspace, self._shown),
            findings=findings,
            skipped=[
                Skipped(url=self._shown(url), reason=reason, count=tally.count, page=self._shown(tally.first_page))
                for (url, reason), tally in sorted(skipped.items(), key=lambda each: each[0])
            ],
            unread=all_unread,
            compared_with=self._compared_with(commit),
            fixed=list(map(self._shown, fixed)),
            hints=list(map(self._shown, [*layout.hints, *unread_hints, *self._hints(stopped), *hints])),
        )

    def _compared_with(self, commit: str | None) -> str | None:
        since, baseline = self._settings.since, self._settings.baseline
        if commit is None:
            return self._shown(f"the baseline {baseline}") if baseline else None
        flag = f" (--since {since})" if since and not commit.startswith(since) else ""
        return self._shown(f"commit {commit[:7]}{flag}")

    def _unread(self) -> Iterator[Unread]:
        survey, crawled = self._survey, self._crawled
        for why, paths in survey.layout.unread.items():
            yield from self._unread_group("file", why, map(os.path.relpath, paths))
        by_a_limit: list[Location] = [*(crawled.unread - crawled.identities), *survey.workspace.past_the_limit]
        why = "left out by --depth, --max-pages or --exclude-page, or as part of an endless series of URLs"
        yield from self._unread_group("page", why, map(survey.name_of, by_a_limit))

    def _unread_by_kind(self) -> Iterator[Unread]:
        """Yield what works, and may have links that were not read."""
        crawl, pages = self._survey.crawl, self._survey.workspace.pages
        ends = {link.end for links in pages.values() for link in links if ".pdf" in link.link.href.lower()}
        pdfs = {each.name for each in ends if each and format_of_a_pdf(each.path) and each not in pages}
        routes: set[str] = set()
        if crawl:
            from linkcheck.crawl.unread import unread_hash_routes, unread_pdfs

            pdfs |= unread_pdfs(crawl.crawled, crawl.scope)
            routes = unread_hash_routes(crawl.crawled, crawl.scope)
        for noun, names in (("PDF file", pdfs), ("hash route", routes)):
            yield from self._unread_group(noun, f"for links, such as {min(names, default='')}", names)

    def _unread_group(self, noun: str, why: str, names: Iterable[str]) -> Iterator[Unread]:
        if shown := sorted(map(self._shown, names)):
            yield Unread(description=self._shown(f"{count(len(shown), noun)} {why}."), names=shown)

    def _finding(self, problem: Problem) -> Finding:
        first = problem.places[0]
        return Finding(
            url=self._shown(problem.name),
            kind="file" if problem.on_disk else "web",
            redirects=list(map(self._shown, problem.redirects)),
            verdict=problem.fault.category,
            reason=problem.fault.reason,
            severity=first.severity,
            status=problem.fault.status,
            message=self._shown(first.fault.message + (f" Did you mean '{problem.near}'?" if problem.near else "")),
            group=problem.group and self._shown(problem.group),
            history=first.history,
            redirect_to_add=first.redirect and self._redirect(first.redirect),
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
        elif self._survey.is_on_disk(place.page):
            source = Source(path=page, line=place.line)
        title = self._title(place.page) if place.link else None
        main = self._crawled.canonical_of(place.page) if isinstance(place.page, str) else place.page
        suggestion = self._shown(place.suggestion.text) if place.suggestion else None
        return Occurrence(
            page=page,
            title=title and self._shown(title),
            canonical=self._page_name(main) if main != place.page else None,
            href=self._shown(place.link.href if place.link else place.name),
            text=self._text(place),
            line=place.line,
            source=source,
            suggestion=suggestion,
            certain=bool(place.suggestion and place.suggestion.is_certain),
            new=place.new,
            repeated=place.is_repeated,
        )

    def _redirect(self, redirect: Redirect) -> RedirectToAdd:
        return RedirectToAdd(path=self._path_name(redirect.path), line=self._shown(redirect.line), frame=redirect.frame)

    def _lists_read(self) -> int:
        """Count the lists and menus that were targets. Sitemaps that --sitemap found are not among them."""
        lists = [url for url, page in self._crawled.pages.items() if page.kind is Kind.LIST]
        return len(lists) if not self._settings.sitemap else len(set(lists) & set(self._survey.layout.documents))

    def _text(self, place: Place) -> str | None:
        texts = (link.text for link in (place.link, place.written and place.written.link) if link and link.text)
        text = " ".join(self._shown(next(texts, "")).split())
        return text[: _LONGEST_TEXT - 1] + "…" if len(text) > _LONGEST_TEXT else text or None

    def _hints(self, stopped: Stop | None) -> Iterator[str]:
        if self._survey.crawl is None:
            return
        settings, crawled, scope = self._settings, self._crawled, self._survey.crawl.scope
        yield from scope.hints
        for url in () if settings.render else dict.fromkeys(scope.start_pages):
            if url in crawled.pages and crawled.content_of(url).has_scripts and not crawled.leads_to_pages(url):
                yield settings.with_its_risk(f"{url} has scripts and no links. If they make its links, use --render.")
        for name, origin in scope.origins.items():
            if origin.robots.delay >= 1:
                yield f"The Crawl-delay in robots.txt held {name} to a request every {origin.robots.delay:g} s."
        found_sitemap = any(page.kind is Kind.LIST for page in crawled.pages.values())
        if settings.sitemap and not found_sitemap and not stopped:
            where = "robots.txt names none that works" if scope.crawled_origins else "a folder's needs --site-url"
            yield f"--sitemap read no sitemap.xml: {where}, and the usual place has none."

    def _shown(self, text: str) -> str:
        # A file's name may hold bytes that are not text.
        return self._secrets.hide(text if text.isascii() else text.encode(errors="replace").decode())
