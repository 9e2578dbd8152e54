"""MDX, which is Markdown with components."""

from linkcheck.documents.dialects import Dialect
from linkcheck.documents.markdown import Markdown

FORMAT = Markdown(Dialect(mdx=True, math=True, html_headings=True))
