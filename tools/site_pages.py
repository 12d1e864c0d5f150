"""Finish the pages that Quarto rendered: tables, alt text, links to definitions, and the search's index."""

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
METHOD = re.compile(r"    def ([a-z]\w*)")
# `read_study`, `PointDiT` and `Model.mesh` are names in code. `signal` or `Model` may be an argument, or a word.
COMPOUND = re.compile(r"[_.]|[a-z][A-Z]|[A-Z]{2}[a-z]")
OPTION = re.compile(r"((?<![\w-])--?[a-z][\w-]*)")
SENTENCE = re.compile(r"(?:[^\W\d]+\W+){3}[^\W\d]")  # four words in a row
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


def label_cells(page: Page) -> None:
    """Give each cell of a table its column's heading, which shows where site.js stacks the table's rows."""
    for table in page.main.find_all("table"):
        header = [
            [words(cell) for cell in row.select("th, td") for _ in range(int(str(cell.get("colspan", "1"))))]
            for row in table.select("thead tr")
        ]
        labels = [", ".join(filter(None, column)) for column in zip(*header, strict=False)]
        for row in table.select("tbody tr"):  # from the right, as a first cell may span several rows
            for cell, label in zip(reversed(row.select("th, td")), reversed(labels), strict=False):
                cell["data-label"] = label
        if any(SENTENCE.search(words(cell)) for cell in table.select("tbody :is(th, td)")):
            table["data-prose"] = ""


def describe_figures(page: Page) -> None:
    """Quarto makes a caption of a Markdown image's alt text, and leaves the image itself without any."""
    for figure in page.main.find_all("figure"):
        if figure.img and figure.figcaption and not figure.img.get("alt"):
            figure.img["alt"] = words(figure.figcaption)


def keep_options_whole(page: Page) -> None:
    """Keep an option such as `--no-mirror` on one line. A browser would break it after any dash."""
    for text in [text for code in page.main.find_all("code") for text in code.find_all(string=OPTION)]:
        parts = OPTION.split(str(text))
        for at in range(1, len(parts), 2):
            parts[at] = page.main.new_tag("span", attrs={"class": "unbroken"}, string=parts[at])
        text.replace_with(*parts)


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
    """Anchor the first line of each public name that the page exports, methods too, and give the names."""
    documented = [
        str(section["id"]).removeprefix("code-") for section in page.main.select("section.documented")
    ]
    yield from documented
    for code in page.main.select(".exported code.sourceCode"):
        owner = None
        for line in code.find_all("span", recursive=False):
            text, name = line.get_text(), None
            if found := DEFINITION.match(text):
                name = found[1] or found[2]
            elif owner and (found := METHOD.match(text)):
                name = f"{owner}.{found[1]}"
            if text[:1].isidentifier():
                owner = name if text.startswith("class ") else None
            if name and name not in documented:
                line.insert(0, page.main.new_tag("span", attrs={"id": f"code-{name}", "data-name": name}))
                yield name


def link_names(page: Page, homes: Mapping[str, Sequence[str]]) -> None:
    """Link a name in backticks to its one definition on another page, where it can mean nothing else."""
    imported = {word for cell in page.main.select(".imports") for word in re.findall(r"\w+", cell.text)}
    source = "\n".join(code.get_text() for code in page.main.select("pre"))
    # Arguments, variables, keys and columns, which may share a function's name.
    local = {"".join(found) for found in re.findall(r"""(\w+)(?:: \w| ?=(?!=))|["'](\w+)["']""", source)}
    for code in page.main.find_all("code"):
        name = code.get_text().removesuffix("()")
        if len(homes.get(name, ())) != 1 or homes[name] == [page.address] or name in local - imported:
            continue
        certain = COMPOUND.search(name) or (name.isupper() and name in imported)
        if certain and not code.find_parent(["a", "pre", "summary", *HEADINGS]):
            target = posixpath.relpath(homes[name][0], posixpath.dirname(page.address) or ".")
            code.wrap(page.main.new_tag("a", href=f"{target}#code-{name}"))


def words(tag: Tag) -> str:
    """An element's text on one line, less the TeX that MathML keeps beside each formula."""
    kept = (text for text in tag.strings if text.parent and text.parent.name != "annotation")
    return " ".join("".join(kept).split())


def search_entries(page: Page) -> Iterator[dict[str, str]]:
    """An entry for the page's opening and for each section, with its prose, and one for each definition."""
    title = words(page.main.find("h1") or page.main)
    sections: list[tuple[str, str, list[str]]] = [("", title, [])]
    for node in page.main.descendants:
        if isinstance(node, Tag) and node.name in HEADINGS[1:] and node.parent:
            sections.append((f"#{node.get('id') or node.parent.get('id', '')}", words(node), []))
        elif isinstance(node, Tag) and (name := node.get("data-name")):
            sections.insert(-1, (f"#{node['id']}", str(name), [words(node.parent or node)]))
        elif type(node) is NavigableString and not any(
            above.name in NOT_PROSE or above.get("display") == "block" for above in node.parents
        ):
            sections[-1][2].append(node)
    for anchor, heading, parts in sections:
        text = " ".join("".join(parts).split())
        yield {"href": page.address + anchor, "page": title, "heading": heading, "text": text}


def finish(site: Path, addresses: Sequence[str]) -> None:
    """Rewrite these pages of `site` in place, and write the index that search.js reads."""
    pages = [Page.read(site, address) for address in addresses]
    homes = defaultdict(list)
    for page in pages:
        for name in mark_definitions(page):
            homes[name].append(page.address)
    for page in pages:
        add_scroll_boxes(page)
        label_cells(page)
        describe_figures(page)
        keep_options_whole(page)
        mend_operators(page)
        keep_punctuation(page)
        link_names(page, homes)
        page.write(site)
    # A script, not JSON, since a page opened from a folder may not fetch files.
    entries = json.dumps([entry for page in pages for entry in search_entries(page)], ensure_ascii=False)
    (site / "search-index.js").write_text(f"window.searchEntries = {entries};\n", "utf-8")
