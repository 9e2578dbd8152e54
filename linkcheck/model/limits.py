"""The limits that keep a run finite, whatever a site sends. docs/crawling.md lists them for users."""

MAX_PAGE_BYTES = 32 * 2**20
MAX_SITEMAP_BYTES = 50 * 2**20  # This and the next are the sitemap protocol's.
MAX_SITEMAP_ADDRESSES = 50_000
MAX_URL_LENGTH = 8192
MAX_REDIRECTS = 20
MAX_INTERIM_ANSWERS = 32  # Such as "103 Early Hints", before the answer itself.
MAX_NESTING = 20  # Of style sheets that import style sheets, and of sitemaps that list sitemaps.
MAX_WAIT = 60  # The seconds that a host may ask us to wait.
