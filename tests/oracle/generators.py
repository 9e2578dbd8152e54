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
    theme: dict[str, str] = field(default_factory=dict)  # Files for a site that has none of that name.


def _npm_versions(*names):
    return "; ".join(
        f"""node -p '"{name} " + require("./node_modules/{name}/package.json").version'""" for name in names
    )


_NODE = {"nodejs": "24.16.0"}
_GITHUB_PAGES = ("jekyll-relative-links", "jekyll-optional-front-matter", "jekyll-readme-index")
_JEKYLL_PLUGINS = (*_GITHUB_PAGES, "jekyll-feed", "jekyll-redirect-from", "jekyll-seo-tag")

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
            }
        ),
        version="pip list --format=freeze | grep -E '^mkdocs(-material)?='",
        config=r"mkdocs\.yml",
        build='mkdocs build --site-dir "$OUT"',
        base=r"site_url:.*https://[^/]+([\w/-]*)",
    ),
    "sphinx": Generator(
        Packages(
            pypi={
                "sphinx": "9.0.4",
                "myst-parser": "5.2.1",
                "sphinx-reredirects": "1.1.0",
                "sphinxext-rediraffe": "0.3.0",
            }
        ),
        version="pip list --format=freeze | grep -iE '^(sphinx|myst-parser)='",
        config=r"conf\.py",
        build="""builder=$(grep -so dirhtml ../.readthedocs.yaml || echo html)
            PYTHONPATH=..:_ext sphinx-build -b "$builder" -c . "$(ls -d source 2>/dev/null || echo .)" "$OUT" """,
    ),
    "hugo": Generator(
        Packages(conda={"hugo": "0.162.1"}),
        version="hugo version | grep -oE '^hugo v[0-9.]+'",
        config=r"hugo\.(toml|yaml)|config/_default/(config|hugo)\.toml",
        build='HUGO_SECURITY_ALLOWCONTENT=. hugo --destination "$OUT"',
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
        base=r"baseurl: (\S+)",
    ),
    "mdbook": Generator(
        Packages(conda={"mdbook": "0.5.2"}),
        version="mdbook --version",
        config=r"book\.toml",
        build='mdbook build --dest-dir "$OUT"',
        base=r'site-url = "(.*)"',
    ),
    "vitepress": Generator(
        Packages(conda=_NODE, npm={"vitepress": "1.6.4"}),
        version=_npm_versions("vitepress"),
        config=r"\.vitepress/config(/index)?\.[jt]s",
        build='vitepress build --outDir "$OUT"',
        base=r"\bbase: '(.*?)'",
        theme={"package.json": '{"type": "module"}'},
    ),
    "astro": Generator(
        Packages(conda=_NODE, npm={"astro": "7.5.3", "@astrojs/starlight": "0.43.3"}),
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
                "react": "19.3.1",
                "react-dom": "19.3.1",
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
