"""Telling the links that may change something when they are followed. No such list is whole."""

import re
from urllib.parse import unquote_plus

# These also count at the start of a longer word, as in "deletecomment", unless the rest only inflects them.
_VERBS = (
    "log-?out log-?off sign-?out sign-?off delete destroy erase trash remove purge cancel revoke approve reject "
    "activate enable disable subscribe publish install upgrade restore revert rollback regenerate"
)
_WHOLE_WORDS = "del rm ban kick spam watch reset flush clear empty toggle patrol markpatrolled bulk"
# The large patterns are compiled when first used, since only a crawl needs them.
_ACTION_WORD = (
    rf"(?<![a-z])(?:un|de|dis|re|user|do)?(?:(?:{'|'.join(_VERBS.split())})"
    r"(?!(?:e?d|s|l?ed|l?ing|l?ations?|ions?|e?rs?|able|al)(?![a-z]))"
    rf"|(?:{'|'.join(_WHOLE_WORDS.split())})(?![a-z]))"
)
# Joomla's token is the name of a parameter, and not its value.
_ONE_TIME_TOKEN = r"[?&;](?:[^=&;]*(?:nonce|[cx]srf|token|sesskey|sectok)[^=&;]*=|[0-9a-f]{32}=1)"
# Links that act although no word says so. They are matched in lower case.
_ACTIONS_OF_APPLICATIONS = (
    r"[?&;](?:add[-_]to[-_](?:cart|wishlist)|download_file|order_again|undo_item)=",  # WooCommerce
    r"[?&;]mark(?:_notification)?=|[?&;]hash=[0-9a-f]{8}(?:[&;]|$)",  # phpBB, whose token is called hash
    r"[?&;]action=(?:quicklink|quickunlink|bookmark)(?:[&;]|$)",  # MoinMoin
)
_KNOWN_ACTION = "|".join([_ONE_TIME_TOKEN, *_ACTIONS_OF_APPLICATIONS])
# Many of their pages write on a mere visit, as WordPress's dashboard saves a draft.
_ADMIN_AREAS = (
    r".*?/wp-admin",  # WordPress
    r".*?/adm(?=/index\.php)",  # phpBB
    r"/(?:administrator|typo3|umbraco|ghost)",  # Joomla, and those that they name
    r"(?:/[a-z]{2}(?:-[a-z]{2})?)?/admin",  # Django, Wagtail, Drupal, Moodle, Discourse and many more
)
_ADMIN_AREA = rf"(?:{'|'.join(_ADMIN_AREAS)})(?=/|$)"
# Merely opening an editor may save a draft, or lock the page against its authors. An open wiki lets anyone do so.
_EDITORS = (
    r"[?&;](?:action|do|cmd)=_?edit(?:[&;]|$)",  # MediaWiki, DokuWiki, MoinMoin, PmWiki, PukiWiki, Trac, Gitea
    r"[?&;]do=(?:create|draft|recover|preview)(?:[&;]|$)|[?&;]do\[edit\]",  # ikiwiki, DokuWiki
    r"[?&;](?:veaction=edit|action=formedit)|special:(?:editpage|formedit)/",  # MediaWiki
    r"[?&;]task=\w+\.edit(?:[&;]|$)",  # Joomla
    r"/wp-admin/(?:post-new|site-editor|customize)\.php",  # WordPress
    r"/bin/(?:edit|inline)/|/gollum/(?:edit|create)/",  # TWiki, Foswiki, XWiki; Gollum
    r"/(?:tiki-editpage\.php|edit\.jsp|(?:editpage|createpage|resumedraft)\.action)",  # Tiki, JSPWiki, Confluence
    r"/pages/edit-v2/|/(?:editblogpost|createblogpost|copypage)\.action",  # Confluence
    r"/mod/wiki/edit\.php",  # Moodle
    r"/(?:node/\d+/(?:edit|layout)|projects/[^/]+/wiki/[^/]+/edit|@@edit)(?:\?|$)",  # Drupal, Redmine, Plone
    r"/pages/(?:\d+/edit|add/\w+/\w+/\d+)/|/snippets/\w+/\w+/edit/",  # Wagtail
    r"/books/[^/]+/(?:page/[^/]+/edit|(?:chapter/[^/]+/)?create-page)(?:\?|$)",  # BookStack
)
_EDITOR = "|".join(_EDITORS)
_RED_LINK = re.compile(r"[?&]action=edit&redlink=1(?:&|$)")  # How MediaWiki links to an article that it lacks.
UNWRITTEN = ".wikilink2"  # And how DokuWiki does, as a CSS selector.
UNWRITTEN_MESSAGE = "The wiki marks it as an article that is not written."
_STATIC_FILE = re.compile(r"/[^/]*\.(?:png|jpe?g|gif|svg|webp|avif|ico|m?js|css|pdf)$")
_WORDS_OF_A_TITLE = 4
_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|[_ ]")

# Attributes by which a script sends a link by another method, or asks first.
ATTRIBUTES = ("data-method", "data-turbo-method", "data-confirm", "data-turbo-confirm", "hx-confirm", "hx-delete")
ASKS_TO_CONFIRM = re.compile(r"confirm|showNotice\.warn", re.IGNORECASE)  # In an onclick handler.


def looks_like_an_action(path: str, query: str) -> bool:
    words = _WORD_BOUNDARY.sub("-", unquote_plus(path + query)).lower()
    if not query:
        words = "/".join(each for each in _STATIC_FILE.sub("", words).split("/") if not _is_a_title(each))
    is_known = re.search(_KNOWN_ACTION, unquote_plus(query).lower())
    return bool(re.search(_ACTION_WORD, words) or is_known) or opens_an_editor(path, query)


def admin_area_of(path: str) -> str | None:
    """Return the path of the admin area in which a page lies. Its images, scripts and style sheets are harmless."""
    area = re.match(_ADMIN_AREA, unquote_plus(path).lower())
    return area[0] if area and not _STATIC_FILE.search(path) else None


def _is_a_title(slug: str) -> bool:
    """The name of an action begins with its verb, as in "remove-all-saved-items"."""
    words = re.findall(r"[^\W_]+", slug.partition(".")[0])
    return len(words) >= _WORDS_OF_A_TITLE and not re.match(_ACTION_WORD, slug)


def opens_an_editor(path: str, query: str) -> bool:
    return re.search(_EDITOR, unquote_plus(path + query).lower()) is not None


def offers_to_write_a_missing_article(url: str) -> bool:
    return _RED_LINK.search(url) is not None
