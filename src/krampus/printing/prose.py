"""Markdown as a tree of plain data, which prose.typ typesets."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from krampus.core.game import Json


def parse_markdown(markdown: str) -> list[Json]:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])
    return list(_children(SyntaxTreeNode(parser.parse(markdown))))


def _children(parent: SyntaxTreeNode) -> Iterator[Json]:
    for node in parent.children:
        if node.type in ("inline", "thead", "tbody"):
            yield from _children(node)
        elif node.type in ("text", "softbreak"):
            yield {"tag": "text", "text": node.content if node.type == "text" else " "}
        elif node.type == "image":
            yield {"tag": "img", "art": PurePosixPath(str(node.attrs["src"])).stem}
        else:
            yield {"tag": node.tag, "children": list(_children(node))}
