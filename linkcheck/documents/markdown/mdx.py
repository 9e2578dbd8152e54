"""MDX, which is Markdown with components."""

from linkcheck.documents.markdown import Markdown
from linkcheck.documents.markdown.dialects import Dialect

FORMAT = Markdown(Dialect(mdx=True, math=True, html_headings=True))
