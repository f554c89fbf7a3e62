"""A notebook's Markdown, code and HTML, as HTML that runs nothing and fetches nothing."""

import re
from html import escape
from typing import Any

import nh3
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

_ATTRIBUTES = nh3.ALLOWED_ATTRIBUTES | {
    "*": {"class", "style", "title"},
    "a": {"href", "id"},
    "details": {"open"},
}
_TABLE_ROW = re.compile(r"(?m)^\|.*")
_FORMULA = re.compile(r"(?<!\\)\$\S(?:[^$]*[^\s$])?\$(?!\d)")


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def from_markdown(text: str) -> str:
    return cleaned(_markdown.render(_TABLE_ROW.sub(_keeping_formulas_whole, text)))


def anchor(words: str) -> str:
    """The same for a heading and for JupyterLab's link to it, and safe in the theme's scripts."""
    name = "-".join(re.findall(r"\w+", words.lower()))
    return name if name[:1].isalpha() else f"at-{name}"


def from_code(code: str) -> str:
    return str(highlight(code, PythonLexer(), HtmlFormatter()))


def cleaned(html: str) -> str:
    return nh3.clean(
        html,
        attributes=_ATTRIBUTES,
        attribute_filter=_harmless,
        url_schemes={"http", "https", "mailto", "data"},
        link_rel=None,
    )


def _harmless(tag: str, attribute: str, value: str) -> str | None:
    fetches = attribute == "style" and "url(" in value.lower()
    return None if fetches or (attribute == "href" and value.startswith("data:")) else value


def _keeping_formulas_whole(row: re.Match[str]) -> str:
    """As in JupyterLab, a bar in a formula does not end a table's cell."""
    return _FORMULA.sub(lambda formula: formula[0].replace("|", r"\|"), row[0])


def _formula(_: Any, tokens: Any, index: int, *__: Any) -> str:
    """MathJax looks only inside `math`, and the search's highlighter would split a formula."""
    tex = escape(tokens[index].content)
    if tokens[index].type == "math_inline":
        return rf'<span class="math nohighlight">\({tex}\)</span>'
    return rf'<span class="math nohighlight displayed">\[{tex}\]</span>'


def _fenced(_: Any, tokens: Any, index: int, *__: Any) -> str:
    code = tokens[index].content
    if tokens[index].info.strip() in ("python", "py"):
        return from_code(code)
    return f'<div class="highlight"><pre>{escape(code)}</pre></div>'


_markdown = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
    .use(amsmath_plugin)
)
for _kind in ("math_inline", "math_inline_double", "math_block", "amsmath"):
    _markdown.add_render_rule(_kind, _formula)
_markdown.add_render_rule("fence", _fenced)
