from tests.generators.sites import assert_verdicts

INDEX = """[Roots](@ref) [`solve`](@ref) [a](@ref own) [a](roots.md#Newton's-method) [a](roots.md#own)

[a](gone.md) DEAD

[a](api.md#Roots.solve) UNSURE
"""


def test_its_own_references_are_left_to_the_build(workspace):
    files = {
        "docs/make.jl": 'makedocs(sitename = "Roots", source = "pages")',
        "docs/pages/index.md": INDEX,
        "docs/pages/roots.md": "# [Roots](@id own)\n\n## Newton's method",
        "docs/pages/api.md": "```@docs\nsolve\n```",
    }
    assert_verdicts(workspace, files)


def test_another_make_jl_is_no_site(workspace):
    assert_verdicts(workspace, {"make.jl": "run(`make`)", "src/notes.md": "[a](@ref) DEAD"})
