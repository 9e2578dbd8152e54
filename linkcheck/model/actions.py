"""Telling the links that may change something when a logged-in user follows them. No such list is whole."""

import re
from urllib.parse import unquote_plus

# These also count at the start of a longer word, as in "deletecomment", unless the rest only inflects them.
_VERBS = (
    "log-?out log-?off sign-?out sign-?off delete destroy erase trash remove purge cancel revoke approve reject "
    "activate enable disable subscribe publish install upgrade restore revert rollback regenerate"
)
_WHOLE_WORDS = "del rm ban kick spam watch reset flush clear empty toggle patrol markpatrolled"
_ACTION_WORD = re.compile(
    rf"(?<![a-z])(?:un|de|dis|re|user|do)?(?:(?:{'|'.join(_VERBS.split())})"
    r"(?!(?:e?d|s|l?ed|l?ing|l?ations?|ions?|e?rs?|able|al)(?![a-z]))"
    rf"|(?:{'|'.join(_WHOLE_WORDS.split())})(?![a-z]))"
)
# Joomla's token is the name of a parameter, and not its value.
_ONE_TIME_TOKEN = re.compile(r"[?&;](?:[^=&;]*(?:nonce|[cx]srf|token|sesskey|sectok)[^=&;]*=|[0-9a-f]{32}=1)")
# Merely opening these editors saves a draft, or locks the page against its authors.
_EDITOR = re.compile(r"/(?:post-new|site-editor|customize)\.php|[?&](?:action|do)=edit(?:&|$)")
_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|[_ ]")

# Attributes by which a script sends a link by another method, or asks first.
ATTRIBUTES = ("data-method", "data-turbo-method", "data-confirm", "data-turbo-confirm", "hx-confirm", "hx-delete")
ASKS_TO_CONFIRM = re.compile(r"confirm|showNotice\.warn", re.IGNORECASE)  # In an onclick handler.


def looks_like_an_action(path: str, query: str) -> bool:
    words = _WORD_BOUNDARY.sub("-", unquote_plus(path + query)).lower()
    return bool(
        _ACTION_WORD.search(words) or _EDITOR.search(words) or _ONE_TIME_TOKEN.search(unquote_plus(query).lower())
    )
