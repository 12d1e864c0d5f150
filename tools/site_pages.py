"""Finish the pages that Quarto rendered: scroll boxes, links to definitions, and the search's index."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

# Quarto adds these for Jupyter widgets. The site has none and works offline, and require.js would hide plotly.js.
WIDGET_SCRIPTS = r"<script [^>]*cdn\.jsdelivr\.net[^>]*></script>|<script [^>]*>define\('jquery'.*?</script>"
DEFINITION = re.compile(r"(?:def|class) ([A-Za-z]\w*)|([A-Z]\w+)(?::.*)? = ")
# A name like `read_study` or `PointDiT` can only mean the definition. One like `signal` may be an argument.
UNMISTAKABLE = re.compile(r"\w+_\w+|[A-Z]\w{2,}")
HEADINGS = ["h1", "h2", "h3", "h4"]
# A combining hat, tilde or dot has no width, and can vanish. These are the same marks, standing alone.
ACCENTS = {"\u0302": "\u02c6", "\u0303": "\u02dc", "\u0307": "\u02d9"}
NOT_PROSE = {"pre", "annotation", "summary", "nav", *HEADINGS}


@dataclass
class Page:
    """A rendered page: its address in the site, and its HTML before, in and after the main element."""

    address: str
    before: str
    main: BeautifulSoup
    after: str

    @classmethod
    def read(cls, site: Path, address: str) -> "Page":
        text = re.sub(WIDGET_SCRIPTS, "", (site / address).read_text("utf-8"))
        start, end = text.index("<main"), text.rindex("</main>") + len("</main>")
        return cls(address, text[:start], BeautifulSoup(text[start:end], "html.parser"), text[end:])

    def write(self, site: Path) -> None:
        up = "../" * self.address.count("/")
        scripts = [f'<script defer src="{up}{name}"></script>' for name in ("site.js", "search.js")]
        if self.main.find(class_="plotly-graph-div"):
            scripts.append(f'<script src="{up}plotly.min.js"></script>')
        head = "".join([*scripts, '<link rel="icon" href="data:,"></head>'])
        (site / self.address).write_text(
            self.before.replace("</head>", head, 1) + str(self.main) + self.after, "utf-8"
        )


def add_scroll_boxes(page: Page) -> None:
    """Give each table and displayed formula a box, which scrolls where the screen is too narrow for it."""
    for wide in [*page.main.find_all("table"), *page.main.find_all("math", display="block")]:
        box = "div" if wide.name == "table" else "span"  # a formula is inside a paragraph
        wide.wrap(page.main.new_tag(box, attrs={"class": "scroll-box"}))


def mend_operators(page: Page) -> None:
    """Mend two things that Chromium draws badly in Pandoc's MathML: accents, and the space in `exp x`."""
    for operator in page.main.find_all("mo"):
        sign, after = operator.get_text(), operator.find_next(["mi", "mn", "mo"])
        if sign in ACCENTS and operator.parent and operator.parent.name == "mover":
            operator.string, operator["stretchy"], operator.parent["accent"] = ACCENTS[sign], "false", "true"
        elif sign == "\N{FUNCTION APPLICATION}" and not (after and after.get_text().startswith(("(", "["))):
            operator["rspace"] = "0.17em"


def keep_punctuation(page: Page) -> None:
    """Keep a comma or a full stop on the line of the formula before it, where a browser would part them."""
    for formula in page.main.find_all("math", display="inline"):
        after = formula.next_sibling
        if isinstance(after, NavigableString) and (marks := re.match(r"[,.;:)]+", after)):
            formula.wrap(page.main.new_tag("span", attrs={"class": "unbroken"})).append(marks[0])
            after.replace_with(after[marks.end() :])


def mark_definitions(page: Page) -> Iterator[str]:
    """Anchor the first line of each public name that the page exports, and give the names."""
    for cell in page.main.find_all(class_="exported"):
        for code in cell.find_all("code", class_="sourceCode"):
            for line in code.find_all("span", recursive=False):
                if found := DEFINITION.match(line.get_text()):
                    name = found[1] or found[2]
                    line.insert(0, page.main.new_tag("span", attrs={"id": f"code-{name}", "data-name": name}))
                    yield name


def link_names(page: Page, homes: Mapping[str, Sequence[str]]) -> None:
    """Link a name in backticks to its definition, if it has just one and that is on another page."""
    imported = {
        word for cell in page.main.find_all(class_="imports") for word in re.findall(r"\w+", cell.text)
    }
    for code in page.main.find_all("code"):
        name = code.get_text().removesuffix("()")
        if len(homes.get(name, ())) != 1 or homes[name] == [page.address]:
            continue
        if (name in imported or UNMISTAKABLE.fullmatch(name)) and not code.find_parent(
            ["a", "pre", "summary", *HEADINGS]
        ):
            target = posixpath.relpath(homes[name][0], posixpath.dirname(page.address) or ".")
            code.wrap(page.main.new_tag("a", href=f"{target}#code-{name}"))


def words(tag: Tag) -> str:
    """An element's text on one line, less the TeX that MathML keeps beside each formula."""
    kept = (text for text in tag.strings if text.parent and text.parent.name != "annotation")
    return " ".join("".join(kept).split())


def search_entries(page: Page) -> Iterator[dict[str, str]]:
    """An entry for each section, with its prose, and one for each definition."""
    title = words(page.main.find("h1") or page.main)
    sections: list[tuple[str, str, list[str]]] = [(page.address, title, [])]
    for node in page.main.descendants:
        if isinstance(node, Tag) and node.name in HEADINGS[1:] and node.parent:
            sections.append(
                (f"{page.address}#{node.get('id') or node.parent.get('id', '')}", words(node), [])
            )
        elif isinstance(node, Tag) and (name := node.get("data-name")):
            about = {"page": title, "heading": str(name), "text": words(node.parent or node), "kind": "code"}
            yield {"href": f"{page.address}#{node['id']}", **about}
        elif type(node) is NavigableString and not any(
            above.name in NOT_PROSE or above.get("display") == "block" for above in node.parents
        ):
            sections[-1][2].append(node)
    for href, heading, text in sections:
        yield {"href": href, "page": title, "heading": heading, "text": " ".join("".join(text).split())}


def finish(site: Path, addresses: Sequence[str]) -> None:
    """Rewrite these pages of `site` in place, and write the index that search.js reads."""
    pages = [Page.read(site, address) for address in addresses]
    homes = defaultdict(list)
    for page in pages:
        for name in mark_definitions(page):
            homes[name].append(page.address)
    for page in pages:
        add_scroll_boxes(page)
        mend_operators(page)
        keep_punctuation(page)
        link_names(page, homes)
        page.write(site)
    # A script, not JSON, since a page opened from a folder may not fetch files.
    entries = json.dumps([entry for page in pages for entry in search_entries(page)], ensure_ascii=False)
    (site / "search-index.js").write_text(f"window.searchEntries = {entries};\n", "utf-8")
