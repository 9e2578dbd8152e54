"""Comparing the marks of one site with its build."""

from collections import Counter
from dataclasses import dataclass, field

from tests.generators.marks import Mark, marks_in
from tests.oracle.building import BuildError
from tests.oracle.built_site import BuiltSite, Outcome, Sighting
from tests.oracle.labels import Shown, label_links, links_expected


@dataclass
class Judgement:
    counts: Counter = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    labelled: dict[str, str] = field(default_factory=dict)  # The files that were built.
    built: BuiltSite | None = None


def judge(files, build, unfollowed):
    """`build` takes files and a name for its folder. `unfollowed` has the texts of the lines that are left out."""
    judgement, marks = Judgement(), marks_in(files)
    stoppers = [place for place, mark in marks.items() if mark is Mark.STOPS_BUILD]
    labelled, links = label_links(_without(files, stoppers))
    try:
        judgement.labelled = labelled
        built = judgement.built = build(labelled, "site")
    except BuildError as error:
        return Judgement(faults=[str(error)])

    def text_at(place):
        return files[place[0]].split("\n")[place[1] - 1].strip()

    def record(place, kind, fault):
        judgement.counts[kind] += 1
        if fault:
            judgement.faults.append(f"{place[0]}:{place[1]}: {fault}\n    {text_at(place)}")

    for place in ((name, index + 1) for name, text in files.items() for index in range(text.count("\n") + 1)):
        mark, on_the_line = marks.get(place), [each for each in links if (each.path, each.line) == place]
        if text_at(place) in unfollowed:
            record(place, "left out", None)
        elif mark is Mark.STOPS_BUILD:
            # The mark goes too, or it could be read as a part of the address and stop the build itself.
            only_this = {
                name: text.replace(f" {mark}", "") for name, text in _without(files, {*stoppers} - {place}).items()
            }
            record(place, "held", None if _fails(build, only_this) else f"marked {mark}, but the build succeeds")
        elif len(on_the_line) < max(links_expected(place[0], text_at(place)), 1 if mark else 0):
            record(place, "left out", "the oracle cannot label every link on this line")
        else:
            for link in on_the_line:
                fault = _contradiction(link, mark, built.sightings(link.label), "#" in text_at(place))
                kind = "not shown" if link.shown is Shown.NEVER else "unsure" if mark is Mark.UNSURE else "held"
                record(place, kind, fault)
    return judgement


def _contradiction(link, mark, sightings, names_an_anchor):
    if link.shown is Shown.NEVER:
        linked = [each.page for each in sightings if each.href]
        return f"its text says that the build leaves it out, but {linked[0]} has it" if linked else None
    if not sightings and link.shown is Shown.ALWAYS:
        return "the link is nowhere in the build"
    if mark is Mark.UNSURE:  # It claims only that the sources cannot tell.
        return None
    if link.shown is Shown.AS_CONTENT:
        sightings = [each._replace(outcome=Outcome.WORKS) for each in sightings]
    dead = [each for each in sightings if each.outcome is not Outcome.WORKS]
    page, href, outcome = (dead or sightings or [Sighting("", None, Outcome.UNRESOLVED)])[0]
    if outcome in _outcomes_for(mark, names_an_anchor):
        return None
    where = f" ({href} on {page})" if href else ""
    return f"{f'marked {mark}' if mark else 'not marked'}, but in the build it {outcome.value}{where}"


def _outcomes_for(mark, names_an_anchor):
    if mark is None:
        return {Outcome.WORKS}
    if not names_an_anchor:  # MyST writes a target that it cannot find as an anchor of the same page.
        return set() if mark is Mark.NO_ANCHOR else set(Outcome) - {Outcome.WORKS}
    return {Outcome.NO_ANCHOR if mark is Mark.NO_ANCHOR else Outcome.NO_PAGE, Outcome.UNRESOLVED}


def _without(files, places):
    return {
        name: "\n".join("" if (name, number) in places else line for number, line in enumerate(text.split("\n"), 1))
        for name, text in files.items()
    }


def _fails(build, files):
    try:
        build(files, "stopped")
    except BuildError:
        return True
    return False
