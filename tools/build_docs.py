"""Build the site into _docs/, and README.md, from the notebooks and their stored outputs.

Quarto renders only the pages that have changed since the last build; delete _proc/ to start afresh.
Given notebooks or folders of them, it brings those up to date, and does not write the README or the report.
"""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from notebooks import NBS, notebook_paths
from plotly.offline import get_plotlyjs
from site_notebooks import prepare
from site_pages import finish

WORK, SITE = Path("_proc"), Path("_docs")
RENDERED = WORK / "_docs"
DIGESTS = WORK / ".digests.json"  # of what each page was last rendered from
REPORT = WORK / ".report.html"


def quarto() -> list[str]:
    """The command that runs Quarto, which is installed beside the project if need be."""
    if shutil.which("quarto"):
        return ["quarto"]
    if not shutil.which("micromamba"):
        sys.exit("The docs need Quarto (quarto.org), or micromamba to install it with.")
    prefix = Path(".quarto-env").absolute()
    if not (prefix / "bin" / "quarto").exists():
        subprocess.run(
            ["micromamba", "create", "-yq", "-p", prefix, "-c", "conda-forge", "quarto"], check=True
        )
    return ["micromamba", "run", "-p", str(prefix), "quarto"]


def address(page: str) -> str:
    """Where in the site a notebook's page is."""
    return page.removesuffix(".ipynb") + ".html"


def stage() -> dict[str, str]:
    """Write Quarto's project into WORK. Gives each notebook's path there, and a digest of all that its page shows."""
    prepared = {path.relative_to(NBS).as_posix(): prepare(path) for path in notebook_paths()}
    if not DIGESTS.exists():
        shutil.rmtree(WORK, ignore_errors=True)
    for old in list(WORK.rglob("*.ipynb")):
        if old.relative_to(WORK).as_posix() not in prepared:
            old.unlink()
    for page, (_, notebook) in prepared.items():
        (WORK / page).parent.mkdir(parents=True, exist_ok=True)
        (WORK / page).write_text(notebook, "utf-8")
    shutil.copytree("figures", WORK / "figures", dirs_exist_ok=True)
    for name in ("_quarto.yml", "styles.css"):
        shutil.copy(NBS / name, WORK)
    titles = {page: title for page, (title, _) in prepared.items()}  # every page's sidebar lists them
    shared = (NBS / "_quarto.yml").read_text("utf-8") + json.dumps(titles)
    return {
        page: hashlib.sha256((shared + text).encode()).hexdigest() for page, (_, text) in prepared.items()
    }


def targets(stale: Sequence[str], pages: Sequence[str]) -> list[str]:
    """What to name to Quarto so that it renders the `stale` pages.

    It reads the whole project again for each name, which takes as long as two pages do. So a folder in which
    many pages are stale is named in their place.
    """
    names = set()
    for page in stale:
        for folder in reversed(Path(page).parents):
            changed, held = (sum(Path(p).is_relative_to(folder) for p in some) for some in (stale, pages))
            if changed > held / 2:
                names.add(folder.as_posix())
                break
        else:
            names.add(page)
    return sorted(names)


def render(digests: dict[str, str], wanted: Sequence[str]) -> None:
    """Have Quarto render those of the `wanted` pages that have changed."""
    done = json.loads(DIGESTS.read_text("utf-8")) if DIGESTS.exists() else {}
    stale = [
        page for page in wanted if done.get(page) != digests[page] or not (RENDERED / address(page)).exists()
    ]
    print(f"Rendering {len(stale)} of {len(digests)} pages", flush=True)
    if stale:
        subprocess.run([*quarto(), "render", *targets(stale, list(digests)), "--quiet"], cwd=WORK, check=True)
    DIGESTS.write_text(json.dumps(done | {page: digests[page] for page in stale}), "utf-8")


def write_finch_report() -> None:
    from phylosdf_nb import load  # slow to import, and a build of a few pages does not need it
    from phylosdf_nb.apps.report import write_report

    write_report(load("finches"), REPORT, units="mm", progress=False)


def write_readme() -> None:
    """Render the home page alone, so that its links lead to the notebooks."""
    with TemporaryDirectory() as scratch:
        shutil.copy(WORK / "index.ipynb", scratch)
        options = ["--quiet", "--no-execute", "--to", "gfm", "--output", "README.md"]
        subprocess.run([*quarto(), "render", "index.ipynb", *options], cwd=scratch, check=True)
        text = (Path(scratch) / "README.md").read_text("utf-8").lstrip()
    Path("README.md").write_text(f"<!-- Written by make docs from nbs/index.ipynb. -->\n\n{text}", "utf-8")


def assemble(pages: Sequence[str]) -> None:
    """Write SITE afresh, from those of `pages` that have been rendered."""
    addresses = [address(page) for page in pages if (RENDERED / address(page)).exists()]
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(RENDERED, SITE, ignore=shutil.ignore_patterns("search.json"))  # Quarto's own index
    for page in list(SITE.rglob("*.html")):
        if page.relative_to(SITE).as_posix() not in addresses:  # its notebook has gone
            page.unlink()
    shutil.copytree("figures", SITE / "figures", dirs_exist_ok=True)
    for name in ("styles.css", "site.js", "search.js"):
        shutil.copy(NBS / name, SITE)
    if REPORT.exists():
        shutil.copy(REPORT, SITE / "report.html")
    (SITE / "plotly.min.js").write_text(get_plotlyjs(), "utf-8")
    finish(SITE, addresses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", type=Path, help="notebooks or folders under nbs/")
    only: list[Path] = parser.parse_args().only
    digests = stage()
    wanted = set() if only else set(digests)
    for path in only:
        if not (found := {page for page in digests if (NBS / page).resolve().is_relative_to(path.resolve())}):
            parser.error(f"{path} is not a notebook under nbs/, nor a folder of them.")
        wanted |= found
    with ThreadPoolExecutor() as pool:
        rendering = pool.submit(render, digests, sorted(wanted))
        if not only:
            write_finch_report()
        rendering.result()
    assemble(list(digests))
    if not only:
        write_readme()
    print(f"Built {SITE}/" if only else f"Built {SITE}/index.html and README.md")


if __name__ == "__main__":
    main()
