"""Pages of reStructuredText that are put together at random, well formed or not."""

import itertools
import random
import re
import textwrap

# Each % becomes a number of its own.
WORDS = [
    *(
        "word",
        "a",
        "snake_case",
        "café",
        "日本",
        "x : y",
        "2 * 3",
        "(",
        ")",
        '"',
        "'",
        "-",
        "--",
        "«",
        "»",
        "—",
        "\\",
        "\\ ",
    ),
    *(
        "*",
        "**",
        "`",
        "``",
        "|",
        "_",
        ":",
        "<",
        ">",
        '"*"',
        "(`)",
        "«*»",
        "*em%*",
        "**b%**",
        "``c%``",
        "``d%\\``",
        "`e%`",
    ),
    *(
        "f%_",
        "g%__",
        "h.i-%_",
        "`J k%`_",
        "`l%`__",
        "|m%|",
        "|n%|_",
        "|o%|__",
        "_`P q%`",
        "[1]_",
        "[#]_",
        "[*]_",
        "[Cit]_",
    ),
    *("`r% <s%.html>`_", "`t% <u%\\ v.html>`__", "`<w%.html>`_", "`x% <y%_>`_", "`z% <a%\\_>`_", "`b% <c%@d.test>`_"),
    *("`e% <https://f.test/%_>`_", "`g%<h>`_", ":ref:`i%`", ":doc:`j k <l%>`", "`m%`:Term:", ":a:`n%`:b:", ":a:`o%`_"),
    *(":py:func:`p\\`%`", "https://q.test/%", "<https://r.test/%.>", "http://s.test/?a=%#b.", "t%@u.test", "no:v%"),
    *("mailto:w%@x.test", "https://y.test/a\\_%", "\\*", "\\`", "z%\\_", "*a%_ b*", "``https://c.test``"),
]
MARKERS = [
    *(
        "- ",
        "* ",
        "•   ",
        "-\n  ",
        "1. ",
        "2. ",
        "#. ",
        "(a) ",
        "(b) ",
        "i) ",
        "ii) ",
        ":field: ",
        ":`f <%>`__:\n  ",
        "-a  ",
    ),
    *(
        "--long=X, /V  ",
        "-b\n  ",
        "| ",
        ">>> ",
        ".. ",
        "..\n  ",
        "..\n\n  ",
        "term%_\n  ",
        "  ",
        "  Quote\n\n  -- ",
        "::\n\n  ",
    ),
    *("code%_::\n\n  ", "two\nlines%_ ::\n  ", "not\\::\n\n  ", "quoted::\n\n> ", ".. [%] ", ".. [#] ", ".. [#n%] "),
    *(
        ".. [*] ",
        ".. [Cit%] ",
        ".. note:: ",
        ".. Note ::\n   :name: N %\n\n   ",
        ".. only:: html\n\n   ",
        ".. code:: c\n\n   ",
    ),
    *(".. |s%| replace:: ", ".. |s t%|\n   replace:: ", ".. glossary::\n\n   Term %\n     ", ".. csv-table::\n\n   "),
    *(".. topic:: a%_\n   :class: b\n\n   ", ".. toctree::\n\n   "),
]
WHOLES = [
    *(
        ".. _Label %:",
        ".. _`a: %`:",
        ".. _a\\: %:",
        ".. _two\n   lines%:",
        ".. _b%: c%.html",
        ".. _d%:\n   e/\n   %.html",
    ),
    *(
        ".. _f%: g%_",
        ".. _h%: `i\n   j%`_",
        ".. _k%: l%@m.test",
        ".. __: n%.html",
        "__ o%.html",
        "__ p%_",
        ".. _broken",
        "..",
    ),
    *(
        ".. image:: q%.png\n   :target: r%_",
        ".. |s%| image:: t%.png\n   :name: u%",
        ".. contents::",
        "----",
        "--",
        "::",
        "-v",
    ),
    *('.. raw:: html\n\n   <a id="v%" href="w%">', "1. x%_\n2. y%_", "1. `a\nb <z%>`_", ".. [#same] a\n.. [#same] b"),
]


class Sample:
    def __init__(self, seed):
        self._chance, self._numbers = random.Random(seed), itertools.count()

    def page(self, depth=2):
        gaps = ("\n\n",) * 5 + ("\n", "\n\n\n", "\n ")
        return "".join(self._block(depth) + self._one_of(gaps) for _ in range(self._one_of((1, 2, 4)))).rstrip()

    def _one_of(self, choices):
        return self._chance.choice(choices)

    def _numbered(self, choices):
        return re.sub("%", lambda _: str(next(self._numbers)), self._one_of(choices))

    def _prose(self, gaps=(" ", " ", " ", "", "\n")):
        words = (self._numbered(WORDS) + self._one_of(gaps) for _ in range(self._one_of((1, 2, 6))))
        return "".join(words).strip()

    def _block(self, depth):
        kind = self._one_of(("prose", "whole", "title", *(("marked",) * 4 + ("table",) if depth else ())))
        if kind == "title":
            title = self._prose(gaps=" ")
            rule = self._one_of("=-~*") * self._one_of((len(title), len(title), 2, 5))
            return self._one_of((f"{title}\n{rule}", f"{rule}\n{title}\n{rule}", f"{rule}\n {title}\n{rule}"))
        if kind == "marked":
            marker, (first, _, rest) = self._numbered(MARKERS), self.page(depth - 1).partition("\n")
            margin = self._one_of((" " * len(marker.rpartition("\n")[2]),) * 4 + ("  ", "\t"))
            return f"{marker}{first}\n{textwrap.indent(rest, margin)}".rstrip()
        if kind == "table":
            return self._table(self.page(0).split("\n"))
        return self._prose() if kind == "prose" else self._numbered(WHOLES)

    def _table(self, lines):
        width = max(map(len, lines)) + 1
        grid, simple = f"+---+{'-' * width}+", f"=== {'=' * width}"
        in_a_grid = [grid, *(f"|   |{line:{width}}|" for line in lines), grid]
        starts = self._one_of(("a_  ", "日  ", "e\u0301_  ", "wide", "    ")), *["    "] * len(lines)
        head = self._one_of(([], ["b   c_", simple], ["d_ joined", "-" * len(simple)], ["e   f_", ""]))
        return "\n".join(self._one_of((in_a_grid, [simple, *head, *map(str.__add__, starts, lines), simple])))
