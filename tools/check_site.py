"""Go through the built site in Chromium, on two laptops' screens and a phone's, and list what is wrong with it."""

import argparse
import re
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from notebooks import MACHINE_PATH
from playwright.sync_api import Locator, Page, Route, ViewportSize, sync_playwright

from phylosdf_nb.apps.cli import parse

SITE = Path("_docs").absolute()
WIDE, SMALL = ViewportSize(width=1280, height=900), ViewportSize(width=1024, height=768)
PHONE = ViewportSize(width=390, height=844)
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js")
TEX = re.compile(r"\$\$|\$[^$\s][^$]*[\\_^][^$]*\$|\\[a-zA-Z]{2,}")
# What is typed, and how the heading of the first hit must start.
SEARCHES = {
    **{f"Eq. {number}": f"Eq. {number}:" for number in range(1, 20)},
    "eq 11": "Eq. 11:",
    "Equation 11": "Eq. 11:",
    "Algorithm 1": "Algorithm 1:",
    "distance bias": "Card: the distance bias",
    "Table S1": "Table S1:",
    "Figure 3": "Figure 3:",
}
# What is typed, and how the address of the first hit must start.
TOPICS = {
    "verification tests": "05_verification/01_",
    "verification test": "05_verification/01_",
    "memorization": "05_verification/01_",
    "memorisation": "05_verification/01_",
    "algorithm": "03_residual_cfm/05_",
    "DDPM": "04_baselines/02_",
    "flow matching": "03_residual_cfm/01_",
    "augmentation": "02_augmentation/",
    "Chamfer": "04_baselines/03_",
    "LOSO": "06_loso/01_",
    "Point-DiT": "07_point_dit/",
    "landmarks": "guides/03_",
    "model.mesh": "toolkit/model/03_model.html#code-Model.mesh",
    "transfer_landmarks": "toolkit/model/03_model.html#code-Model.transfer_landmarks",
    "ps.read_study": "toolkit/data/14_study.html#code-read_study",
}
CHAPTERS = ["Signed distance", "Augmentation", "Residual CFM", "Baselines", "Verification tests", "Point-DiT"]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def served() -> Iterator[str]:
    """Serve the site to this machine alone, and give its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=SITE)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@cache
def anchors(path: Path) -> set[str]:
    return set(re.findall(r'\sid="([^"]*)"', path.read_text("utf-8")))


def link_fault(path: Path, link: str) -> str | None:
    """What is wrong with a link on the page at `path`. Links to other sites are not followed."""
    parts = urlsplit(link)
    if parts.scheme or parts.netloc:
        return None
    target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
    target = target / "index.html" if target.is_dir() else target
    if not target.is_file() or not target.is_relative_to(SITE.resolve()) or target.suffix == ".ipynb":
        return f"broken link: {link}"
    if parts.fragment and unquote(parts.fragment) not in anchors(target):
        return f"broken anchor: {link}"
    return None


def content_faults(soup: BeautifulSoup) -> Iterator[str]:
    """Pictures without a description, bare signatures, plain words that link to code, and unnamed chapters."""
    for picture in soup.select("img"):
        if not picture.get("alt"):
            yield f"a picture without alt text: {str(picture.get('src'))[:80]}"
    for view in soup.select("main .plotly-graph-div"):
        if not view.find_parent(attrs={"aria-label": re.compile(r"\w")}):
            yield f"a 3D view without a label: {view.get('id')}"
    for section in soup.select("section.documented"):
        if not (section.select(":scope > p") and section.select("details pre")):
            yield f"{section['id']} lacks its docstring or its code"
    for code in soup.select("a[href*='#code-'] > code"):
        if re.fullmatch(r"[A-Z]?[a-z]+", code.get_text()) and code.find_parent("main"):
            yield f"the plain word {code.get_text()!r} links to a definition"
    if sidebar := soup.select_one("#quarto-sidebar"):
        yield from (f"the sidebar does not say {name!r}" for name in CHAPTERS if name not in sidebar.text)


def command_faults(soup: BeautifulSoup) -> Iterator[str]:
    """Commands that a reader could not type: with options that do not exist, or a path that holds in one folder."""
    if ".venv/bin/phylosdf" in soup.get_text():
        yield ".venv/bin/phylosdf works only in the clone: have the reader activate the environment"
    for command in (line.get_text() for line in soup.select("pre.sh > code > span")):
        if command.startswith("phylosdf ") and "--help" not in command:
            try:
                parse(shlex.split(command, comments=True)[1:])
            except SystemExit:
                yield f"a command that is refused: {command}"


def text_faults(path: Path) -> Iterator[str]:
    """All those, broken links, paths of the machine that built the page, and TeX that was not turned into MathML."""
    soup = BeautifulSoup(path.read_text("utf-8"), "html.parser")
    yield from content_faults(soup)
    yield from command_faults(soup)
    links = {str(tag[name]) for tag in soup.find_all() for name in ("href", "src") if tag.has_attr(name)}
    yield from filter(None, (link_fault(path, link) for link in sorted(links)))
    yield from (f"a path of this machine: {found[0]}" for found in MACHINE_PATH.finditer(soup.get_text(" ")))
    for literal in soup.find_all(["pre", "code", "annotation"]):
        literal.extract()
    for text in soup.stripped_strings:
        if TEX.search(text) or text.startswith(":::"):
            yield f"unrendered markup: {text[:80]!r}"


def watch(page: Page, home: str) -> list[str]:
    """A list that gains each script error and failed request. Requests to other hosts are stopped and listed."""
    faults: list[str] = []

    def stop(route: Route) -> None:
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    page.route(re.compile(f"^(?!{re.escape(home)})https?:"), stop)
    page.on("pageerror", lambda error: faults.append(f"script error: {error.message}"))
    page.on("response", lambda reply: faults.append(f"missing: {reply.url}") if reply.status >= 400 else None)
    return faults


def layout_faults(page: Page, url: str) -> Iterator[str]:
    """What overflows or is cut off, with every fold open. Only numbers and formulas may scroll, on a phone."""
    page.set_viewport_size(WIDE)
    page.goto(url)
    for size in (WIDE, SMALL, PHONE):
        page.set_viewport_size(size)
        for fault in page.evaluate(LAYOUT_FAULTS.read_text("utf-8"), size == PHONE):
            yield f"at {size['width']} px, {fault}"


def first_hit(page: Page, query: str) -> Locator:
    page.locator(".site-search input:visible").fill(query)
    return page.locator(f'#search-hits[data-query="{query}"] > :first-child')


def topic_faults(page: Page, home: str) -> Iterator[str]:
    """Each topic must lead first to its page, even though the search's index failed to load at first."""
    page.goto(home + "index.html")
    page.route("**/search-index.js", lambda route: route.abort())
    if "could not be loaded" not in first_hit(page, "skull").inner_text():
        yield "the search does not say that its index failed to load"
    page.unroute("**/search-index.js")
    for query, address in TOPICS.items():
        found = (first_hit(page, query).get_attribute("href") or "nothing").removeprefix(home)
        if not found.startswith(address):
            yield f"search for {query!r}: the first hit is {found}"


def search_fault(page: Page, home: str, query: str, heading: str, wide: bool) -> str | None:
    """Search as a reader does, and follow the first hit. An equation's section must show its formula and code."""
    page.goto(home + "index.html")
    hit = first_hit(page, query)
    if not (found := hit.inner_text()).startswith(heading):
        return f"the first hit is {found[:60]!r}"
    hit.click()
    page.wait_for_url(lambda url: "#" in url)
    if "00_tour" in page.url:
        return "the first hit is in the tour"
    section = page.locator(":target")
    parts = {"heading": section.locator("h2, h3")}
    if not heading.startswith(("Table", "Figure")):
        parts["code"] = section.locator(".idea pre:visible")
    if heading.startswith(("Eq.", "Card")):
        parts["formula"] = section.locator("math[display=block]")
    for name, part in parts.items():
        if not part.count() or not (box := part.first.bounding_box()):
            return f"{page.url.removeprefix(home)} has no {name}"
        if (wide or name == "heading") and not 0 <= box["y"] < page.evaluate("innerHeight") - 40:
            return f"the {name} of {page.url.removeprefix(home)} is out of view"
    return None


def site_faults(page: Page, home: str, paths: Sequence[Path], searches: bool) -> Iterator[str]:
    seen = watch(page, home)
    for path in paths:
        address = path.relative_to(SITE).as_posix()
        faults = [*text_faults(path), *layout_faults(page, home + address), *seen]
        yield from (f"{address}: {fault}" for fault in dict.fromkeys(faults))
        seen.clear()
    if searches:
        yield from topic_faults(page, home)
    for size in (WIDE, PHONE) if searches else ():
        page.set_viewport_size(size)
        for query, heading in SEARCHES.items():
            if fault := search_fault(page, home, query, heading, size == WIDE):
                yield f"search for {query!r} at {size['width']} px: {fault}"
    yield from (f"while searching: {fault}" for fault in dict.fromkeys(seen))


def main() -> int | str:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "only", nargs="*", help="check only pages whose address starts so; 'search' for the searches"
    )
    only = tuple(parser.parse_args().only)
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        return "The check needs chromium or google-chrome on the path."
    paths = [p for p in sorted(SITE.rglob("*.html")) if p.relative_to(SITE).as_posix().startswith(only or "")]
    if not paths and "search" not in only:
        return "There is no such page in _docs/. Run make docs first."
    count = 0
    with served() as home, sync_playwright() as playwright:
        options = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]  # 3D views need no GPU
        page = playwright.chromium.launch(executable_path=program, args=options).new_page()
        page.set_default_timeout(120_000)  # a 3D view is slow to draw without a GPU
        for fault in site_faults(page, home, paths, not only or "search" in only):
            print(fault, flush=True)
            count += 1
    print(f"{len(paths)} pages, {count} faults")
    return int(count > 0)


if __name__ == "__main__":
    sys.exit(main())
