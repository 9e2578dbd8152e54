"""The registry of site generators. Each is imported when a run first meets a file with the name of its config."""

from importlib import import_module

from linkcheck.generators.generator import Generator

# The package of each, whose GENERATOR is the class, and a pattern for the name of its config.
REGISTRY = {
    "mkdocs": r"mkdocs([._-][\w.-]+)?\.ya?ml|properdocs\.ya?ml|zensical\.toml",
    "docusaurus": r"docusaurus\.config\.\w+",
    "zola": r"(config|zola)\.toml",
    "hugo": r"(hugo|config)\.(toml|ya?ml|json)|config/_default",
    "astro": r"astro\.config\.\w+",
    "vitepress": r"\.vitepress",
    "vuepress": r"\.vuepress",
    "mdbook": r"book\.toml",
    "sphinx": r"conf\.py",
    "jupyter_book": r"_toc\.yml",
    "documenter": r"make\.jl",
    "mintlify": r"(docs|mint)\.json",
    "nextra": r"next\.config\.\w+",
    "nuxt": r"nuxt\.config\.\w+",
    "antora": r"antora\.yml",
    "quarto": r"_quarto\.ya?ml",
    "docsify": r"index\.html",
    "eleventy": r"\.eleventy\.js|eleventy\.config\.\w+",
    "jekyll": r"_config\.(ya?ml|toml)",
    "other": r"(?!)",
}
# The configs of sites whose pages may have any ending, so that a search for documents may find none of them.
CONFIGS_TO_SEARCH_FOR = ("conf.py",)
OTHER_NAMES = {"starlight": "astro", "properdocs": "mkdocs", "zensical": "mkdocs"}


def generator_named(name: str) -> type[Generator]:
    found: type[Generator] = import_module(f"{__package__}.{name}").GENERATOR
    return found


def name_of(generator: Generator) -> str:
    return type(generator).__module__.rpartition(".")[2]
