"""What a page is called. Front matter is parsed for that only when a report names the page."""

from linkcheck.configs.front_matter import read_front_matter
from linkcheck.documents.formats import is_page
from linkcheck.files.door import read_file
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import MAX_TEXT
from linkcheck.model.text import decode
from linkcheck.publishers.publisher import File, Location
from linkcheck.triage.survey import Survey


def title_of(page: Location, survey: Survey) -> str | None:
    declared = _in_front_matter(page) if isinstance(page, File) and is_page(page.path) else None
    title = declared or survey.content_of(page).title
    return title and title[:MAX_TEXT]


def _in_front_matter(page: File) -> str | None:
    try:
        body = read_file(page.publisher.tree, page.publisher.folder, page.path, as_a_page=True)
        title = read_front_matter(decode(body).text, page.path, ["title"]).get("title")
    except UnreadableError:
        return None
    return " ".join(str(title).split()) if isinstance(title, str | int | float) else None
