"""How each generator is installed and run. Its sites are those of tests/generators/test_NAME.py."""

from dataclasses import dataclass, field

from tests.oracle.installing import Packages


@dataclass(frozen=True)
class Generator:
    packages: Packages
    version: str  # A shell command that prints it.
    config: str  # A pattern for the config's path. The build starts in the folder that comes before the match.
    build: str  # A shell command that writes the site to $OUT.
    base: str = "(?!)"  # A pattern that finds the base path in the config.
    base_in: str | None = None  # A built page to search instead, where a config may compute its base path.
    top: str = "(?!)"  # Likewise for a folder of the build that holds the whole site.
    theme: dict[str, str] = field(default_factory=dict)  # Files for a site that has none of that name.


def _npm_versions(*names):
    return "; ".join(
        f"""node -p '"{name} " + require("./node_modules/{name}/package.json").version'""" for name in names
    )


_NODE = {"nodejs": "24.16.0"}
_GITHUB_PAGES = ("jekyll-relative-links", "jekyll-optional-front-matter", "jekyll-readme-index")
_JEKYLL_PLUGINS = (
    *_GITHUB_PAGES, "jekyll-archives", "jekyll-avatar", "jekyll-commonmark", "jekyll-default-layout", "jekyll-feed",
    "jekyll-gist", "jekyll-include-cache", "jekyll-last-modified-at", "jekyll-mentions",
    "jekyll-paginate", "jekyll-redirect-from", "jekyll-seo-tag", "jekyll-sitemap", "jekyll-titles-from-headings",
    "jekyll-toc",
)  # fmt: skip
_ANTORAS_LAYOUT = """<main>{{{page.contents}}}</main>
{{#*inline "menu"}}{{#each items}}<a href="{{url}}">{{{content}}}</a>{{> menu}}{{/each}}{{/inline}}
{{#each page.navigation}}{{> menu}}{{/each}}"""
_PLAYBOOK = """site: {title: Test}
content: {sources: [{url: ., branches: HEAD, start_paths: [$homes]}]}
ui: {bundle: {url: ./.ui}}
"""

GENERATORS = {
    "mkdocs": Generator(
        Packages(
            pypi={
                "mkdocs": "1.6.1",
                "mkdocs-material": "9.8.3",
                "pymdown-extensions": "14.0.1",
                "mkdocs-redirects": "1.2.3",
                "mkdocs-include-markdown-plugin": "7.3.2",
                "mkdocstrings-python": "2.0.12",
                "mike": "2.2.0",
                "mkdocs-static-i18n": "1.3.1",
                "Markdown": "3.11.5",
                "markdown-callouts": "0.4.0",
                "markdown-exec": "1.14.1",
                "markdown-include": "0.8.1",
                "mdx-include": "1.4.2",
                "mdx-truly-sane-lists": "1.3",
                "mkautodoc": "0.2.0",
                "mkdocs-autorefs": "1.4.5",
                "mkdocs-awesome-nav": "3.3.0",
                "mkdocs-awesome-pages-plugin": "2.10.1",
                "mkdocs-caseinsensitive-plugin": "0.4.1",
                "mkdocs-click": "0.9.0",
                "mkdocs-coverage": "2.0.1",
                "mkdocs-exclude": "1.0.2",
                "mkdocs-gen-files": "0.6.1",
                "mkdocs-git-revision-date-localized-plugin": "1.8.0",
                "mkdocs-glightbox": "0.5.3",
                "mkdocs-jupyter": "0.26.3",
                "mkdocs-literate-nav": "0.6.3",
                "mkdocs-llmstxt": "0.5.1",
                "mkdocs-macros-plugin": "1.5.0",
                "mkdocs-markdownextradata-plugin": "0.2.6",
                "mkdocs-mermaid2-plugin": "1.2.3",
                "mkdocs-minify-plugin": "0.8.0",
                "mkdocs-print-site-plugin": "2.9",
                "mkdocs-rss-plugin": "1.20.0",
                "mkdocs-section-index": "0.3.12",
            }
        ),
        version="pip list --format=freeze | grep -E '^mkdocs(-material)?='",
        config=r"mkdocs\.yml",
        build='PYTHONPATH=. mkdocs build --site-dir "$OUT"',
        base=r"site_url:.*https://[^/]+([\w/-]*)",
    ),
    "zensical": Generator(
        Packages(pypi={"zensical": "0.1.6"}),
        version="pip list --format=freeze | grep '^zensical='",
        config=r"zensical\.toml",
        build='zensical build && mv site "$OUT"',
    ),
    "jupyter_book": Generator(
        Packages(pypi={"jupyter-book": "1.0.4.post1"}, keeps_its_pins=True),
        version="pip list --format=freeze | grep '^jupyter-book='",
        config=r"_toc\.yml",
        build='jupyter-book build . && mv _build/html "$OUT"',
    ),
    "quarto": Generator(
        Packages(conda={"quarto": "1.9.38"}),
        version="micromamba run --prefix ./conda quarto --version | sed 's/^/quarto /'",
        config=r"_quarto\.yml",
        build='micromamba run --prefix "$TOOLS/conda" quarto render && mv _site "$OUT"',
    ),
    "antora": Generator(
        Packages(conda=_NODE, npm={"@antora/cli": "3.2.0", "@antora/site-generator": "3.2.3"}),
        version=_npm_versions("@antora/site-generator"),
        config=r"antora\.yml",
        build=f"""cd "$(git rev-parse --show-toplevel)" && mkdir -p .ui/layouts
            echo '{_ANTORAS_LAYOUT}' >.ui/layouts/default.hbs
            homes=$(find . -name antora.yml -printf '%h,')
            echo "{_PLAYBOOK}" >playbook.yml
            antora --to-dir "$OUT" playbook.yml""",
        top=r"name: (\w+)",
    ),
    "sphinx": Generator(
        Packages(
            pypi={
                "sphinx": "9.0.4",
                "myst-parser": "5.2.1",
                "sphinx-reredirects": "1.1.0",
                "sphinxext-rediraffe": "0.3.0",
                "matplotlib": "3.11.2",
                "myst-nb": "1.4.0",
                "numpydoc": "1.11.0",
                "pallets-sphinx-themes": "2.5.0",
                "pygments-pytest": "2.5.0",
                "sphinx-autoapi": "3.9.0",
                "sphinx-autodoc-typehints": "3.6.1",
                "sphinx-copybutton": "0.5.2",
                "sphinx-design": "0.8.0",
                "sphinx-external-toc": "1.1.0",
                "sphinx-gallery": "0.22.1",
                "sphinx-inline-tabs": "2025.12.21.14",
                "sphinx-issues": "6.0.0",
                "sphinx-notfound-page": "1.1.0",
                "sphinx-removed-in": "0.2.3",
                "sphinx-rtd-theme": "3.1.1",
                "sphinx-sitemap": "2.9.1",
                "sphinx-substitution-extensions": "2026.10.9",
                "sphinx-tabs": "3.5.0",
                "sphinxcontrib-httpdomain": "2.2.1",
                "sphinxcontrib-log-cabinet": "1.0.1",
                "sphinxcontrib-mermaid": "2.1.1",
                "sphinxcontrib-svg2pdfconverter": "2.1.0",
                "sphinxcontrib-towncrier": "0.5.0a0",
                "sphinxcontrib-trio": "1.2.0",
                "sphinxext-opengraph": "0.13.0",
            }
        ),
        version="pip list --format=freeze | grep -iE '^(sphinx|myst-parser)='",
        config=r"conf\.py",
        build="""builder=$(grep -so dirhtml ../.readthedocs.yaml || echo html)
            PYTHONPATH=.:..:_ext sphinx-build -b "$builder" -c . "$(ls -d source 2>/dev/null || echo .)" "$OUT" """,
    ),
    "hugo": Generator(
        Packages(conda={"hugo": "0.162.1", **_NODE}, npm={"@docsy/theme": "0.17.0"}),
        version="hugo version | grep -oE '^hugo v[0-9.]+'",
        config=r"hugo\.(toml|yaml)|config/_default/(config|hugo)\.toml",
        build="""docsy="docsy -> $TOOLS/node_modules/@docsy/theme"
            grep -qs docsy hugo.toml && export HUGO_MODULE_REPLACEMENTS="$docsy"
            HUGO_SECURITY_ALLOWCONTENT=. hugo --destination "$OUT" """,
        base=r'baseURL = "https://[^/]+([\w/-]*)',
        theme={"layouts/all.html": "<main>{{ .Content }}</main>"},
    ),
    "jekyll": Generator(
        Packages(debian=("jekyll", *(f"ruby-{each}" for each in _JEKYLL_PLUGINS))),
        version="jekyll --version",
        config=r"_config\.ya?ml",
        build='''test -f Gemfile || pages=,_github_pages.yml
            jekyll build --config "$(ls _config.*)$pages" --destination "$OUT"''',
        theme={"_github_pages.yml": f"plugins: [{', '.join(_GITHUB_PAGES)}]"},
        base=r"baseurl: ([\w/-]+)",
    ),
    "mdbook": Generator(
        Packages(conda={"mdbook": "0.5.2", "mdbook-mermaid": "0.17.0"}),
        version="mdbook --version",
        config=r"book\.toml",
        build='mdbook build --dest-dir "$OUT"',
        base=r'site-url = "(.*)"',
    ),
    "vitepress": Generator(
        Packages(
            conda=_NODE,
            npm={
                "vitepress": "1.6.4",
                "@rollup/plugin-alias": "6.1.0",
                "markdown-it-footnote": "4.0.0",
                "markdown-it-image-size": "16.0.2",
                "unocss": "66.14.0",
                "vitepress-plugin-graphviz": "0.1.0",
                "vitepress-plugin-group-icons": "1.8.2",
                "vitepress-plugin-llms": "1.15.0",
                "vitepress-plugin-tabs": "0.9.1",
            },
        ),
        version=_npm_versions("vitepress"),
        config=r"\.vitepress/config(/index)?\.[jt]s",
        build='vitepress build --outDir "$OUT"',
        base=r"\bbase: '(.*?)'",
        theme={"package.json": '{"type": "module"}'},
    ),
    "astro": Generator(
        Packages(
            conda=_NODE,
            npm={
                "astro": "7.5.3",
                "@astrojs/starlight": "0.43.3",
                "@astrojs/markdoc": "2.0.9",
                "@astrojs/markdown-remark": "7.3.10",
                "@astrojs/mdx": "8.2.0",
                "@astrojs/react": "7.1.9",
                "@astrojs/sitemap": "3.7.8",
                "@lorenzo_lewis/starlight-utils": "0.3.2",
                "@lunariajs/core": "0.1.1",
                "@lunariajs/starlight": "0.1.1",
                "astrojs-service-worker": "2.0.3",
                "react": "19.3.1",
                "react-dom": "19.3.1",
                "rehype-autolink-headings": "7.1.0",
                "rehype-external-links": "3.0.0",
                "rehype-katex": "7.0.1",
                "rehype-slug": "6.0.0",
                "remark-gfm": "4.0.1",
                "remark-math": "6.0.0",
                "starlight-heading-badges": "0.8.0",
                "starlight-image-zoom": "0.16.0",
                "starlight-links-validator": "0.27.2",
                "starlight-llms-txt": "0.12.0",
                "starlight-sidebar-topics": "0.9.0",
            },
        ),
        version=_npm_versions("astro", "@astrojs/starlight"),
        config=r"astro\.config\.mjs",
        build='astro build && mv dist "$OUT"',
        base=r"\bbase: '(.*?)'",
    ),
    "docusaurus": Generator(
        Packages(
            conda=_NODE,
            npm={
                "@docusaurus/core": "3.10.2",
                "@docusaurus/preset-classic": "3.10.2",
                "@docusaurus/plugin-client-redirects": "3.10.2",
                "@docusaurus/plugin-pwa": "3.10.2",
                "@docusaurus/remark-plugin-npm2yarn": "3.10.2",
                "@heroicons/react": "2.2.0",
                "docusaurus-plugin-copy-page-button": "0.8.4",
                "docusaurus-plugin-sass": "0.2.7",
                "docusaurus-remark-plugin-tab-blocks": "4.0.0",
                "lucide-react": "1.96.0",
                "react": "19.3.1",
                "react-dom": "19.3.1",
                "react-icons": "5.7.0",
                "sass": "2.3.0",
            },
        ),
        version=_npm_versions("@docusaurus/core"),
        config=r"docusaurus\.config\.[jt]s",
        build='docusaurus build --no-minify --out-dir "$OUT"',
        base=r'src="([^"]*)/assets/js/main',
        base_in="404.html",
        theme={"package.json": "{}"},
    ),
}
