"""The HTML that a query draws itself with in a notebook: a box for each step."""

from html import escape


def in_notebook(html: str) -> str:
    """The classes keep Jupyter from setting what stands between two dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">{html}</div>'


def box(text: str) -> str:
    style = "border:1px solid #888;border-radius:4px;padding:2px 6px;white-space:pre-wrap"
    return f'<code style="{style}">{escape(text)}</code>'


def leading_to(before: str, text: str) -> str:
    style = "display:flex;flex-wrap:wrap;align-items:center;gap:6px"
    return f'<div style="{style}">{before}<span>→</span>{box(text)}</div>'


def stacked(upper: str, lower: str) -> str:
    style = "display:grid;justify-items:end;gap:6px;padding-right:6px;border-right:1px solid #888"
    return f'<div style="{style}">{upper}{lower}</div>'
