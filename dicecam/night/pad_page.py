"""A pad as a web page that prints well and needs no other file."""

from __future__ import annotations

from html import escape
from importlib.resources import files

from dicecam.core.game import Game
from dicecam.night.sheet import Block, Box, sheet_of


def pad_page(game: Game) -> str:
    sheet = sheet_of(game)
    style = files("dicecam.night").joinpath("pad_page.css").read_text(encoding="utf-8")
    notes = "".join(f"<p>{escape(note)}</p>" for note in sheet.notes)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=900">'
        f"<title>{escape(sheet.title)}</title><style>{style}</style></head>\n"
        f"<body><h1>{escape(sheet.title)}</h1>{notes}\n{''.join(map(_table, sheet.blocks))}</body></html>\n"
    )


def _table(block: Block) -> str:
    columns = "".join(f'<col style="width:{width:.1%}">' for width in block.widths)
    headings, *rows = (f"<tr>{''.join(map(_cell, row))}</tr>\n" for row in block.rows)
    return f"<table><colgroup>{columns}</colgroup><thead>{headings}</thead><tbody>{''.join(rows)}</tbody></table>\n"


def _cell(box: Box) -> str:
    tag = "th" if box.heading else "td"
    mark = "" if box.mark is None else f'<span class="mark">{escape(box.mark)}</span>'
    small = "".join(f"<small>{escape(line)}</small>" for line in box.small)
    return f'<{tag}>{mark}{small}<b dir="auto">{escape(box.text)}</b></{tag}>'
