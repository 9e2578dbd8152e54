import pickle

import pytest

from linkcheck.configs.javascript.scripts import Scripts
from linkcheck.configs.values import SPREAD, Unknown
from linkcheck.model.errors import UnreadableError


def read(text, name="config.ts", others=None):
    files = {f"/site/{path}": each for path, each in {name: text, **(others or {})}.items()}
    scripts = Scripts(files.get, {}, {})
    return scripts.plain(scripts.value_of(f"/site/{name}"))


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("export default {a: 1, 'b': [true, null, 1.5], /* c */}", {"a": 1, "b": [True, None, 1.5]}),
        ("module.exports = {a: 'x\\n\\u00e9\\ud83d\\ude00'}", {"a": "x\né😀"}),
        ("exports.a = 1", {"a": 1}),
        ("const a: A = {b: 'x'} as const; export default {a, c: a.b} satisfies C", {"a": {"b": "x"}, "c": "x"}),
        ("const a = [1], o = {x: 1, y: 1}; export default [...a, {...o, y: 2}]", [1, {"x": 1, "y": 2}]),
        ("const v = 2; export default `/v${v}/` + 'x'", "/v2/x"),
        ("const {a, b: [, c], d = 4} = {a: 1, b: [2, 3]}; export default [a, c, d]", [1, 3, 4]),
        ("export default [menu('a')]; function menu(x, y = 'b') { const z = x + y; return {z} }", [{"z": "ab"}]),
        ("export default async function config() { return {a: await 1} }", {"a": 1}),
        ("const c = {a: 1}; export {c as default}", {"a": 1}),
        ("export default ['a', false, 'b'].filter(Boolean).map(x => `/${x}`)", ["/a", "/b"]),
        ("export default Object.entries({a: 'b'}).map(([from, to]) => ({from, to}))", [{"from": "a", "to": "b"}]),
        ("export default process.env.BASE || '/x/'", "/x/"),
        ("export default process.env.NODE_ENV === 'production' ? 'a' : 'b'", "a"),
        ("const c = {a: []}; c.a.push(1); c.b = 2; if (false) c.b = 3; export default c", {"a": [1], "b": 2}),
        ("import path from 'node:path'; export default path.resolve(__dirname, '../docs')", "/docs"),
        ("export default [require.resolve('./a.js'), require.resolve('b')]", ["/site/a.js", "b"]),
    ],
)
def test_known_values(script, expected):
    assert read(script) == expected


def test_imports():
    others = {
        "a.ts": "export const a = 1; export function f() { return 2 }; export default 3",
        "b/index.js": "export * from '../a'; export {default as c} from '../c.json'",
        "c.json": '{"d": [4]}',
        "e.cjs": "module.exports = {e: 5}",
    }
    script = """
        import three, {a as one} from './a.js'
        import * as b from './b'
        export default [one, b.f(), three, b.c.d[0], require('./e.cjs').e]
    """
    assert read(script, others=others) == [1, 2, 3, 4, 5]


def test_a_call_names_its_package_and_keeps_its_arguments():
    value = read("import {define} from 'tool'; export default define({a: other(1), b: require('c').default(), f() {}})")
    inner = {"a": Unknown("other", [1]), "b": Unknown("c", []), "f": Unknown("function", "f() {}")}
    assert pickle.loads(pickle.dumps(value)) == Unknown("tool", [inner])


@pytest.mark.parametrize(
    "script",
    [
        "export default `/${what}`",
        "export default what ? 'a' : 'b'",
        "let a = 'x'; if (what) { a = 'y' }; export default a",
        "let a = 'x'; for (const b of what) a += b; export default a",
        "export default () => { if (what) return 1; return 2 }",
        "export default ({...what}).a",
        "import a from './missing'; export default a",
        "import a from './config'; export default a",
        "function f() { return f() }; export default f()",
    ],
)
def test_unknown_values(script):
    assert isinstance(read(script), Unknown)


def test_unknown_spreads_leave_a_mark():
    assert read("export default [{a: 1, ...b}, ...c]") == [{"a": 1, SPREAD: [Unknown("b")]}, Unknown("c")]


@pytest.mark.parametrize(("name", "text"), [("a.js", "export default ['é😀', '/x']"), ("a.json", '["é😀",\r\n"/x"]')])
def test_a_string_knows_its_place(name, text):
    value = read(text, name)[1]
    assert (value.path, text[slice(*value.span)]) == (f"/site/{name}", "/x")


def test_a_string_that_is_put_together_cannot_be_edited():
    start, end = read("export default '/a' + '/b'").span
    assert start == end


def test_a_syntax_error_names_its_line():
    with pytest.raises(UnreadableError, match="line 2"):
        read("const a = 1\nexport default {a: ]}")


@pytest.mark.parametrize(
    "script",
    [
        "const f = () => [f(), f()]; export default f()",
        "const f = x => f(x + x); export default f('a')",
        "const a = []; a.push(a, a); export default a",
    ],
)
def test_work_is_bounded(script):
    with pytest.raises(UnreadableError, match="limit"):
        read(script)


def test_depth_is_bounded():
    assert isinstance(read("export default " + "[" * 5000 + "]" * 5000), list)
