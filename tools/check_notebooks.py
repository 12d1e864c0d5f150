"""Fail unless the notebooks keep the form that readers rely on. It reads them, and runs none."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat
from notebooks import MACHINE_PATH, NBS, notebook_paths

MAX_BYTES = 10**6
NUMBERED = re.compile(r"(Eq\. \d+|Algorithm \d|Table S?\d|Figure \d+|Card|Card table): ")
FORMULAS = [*(f"Eq. {number}" for number in range(1, 20)), "Algorithm 1"]
RESULTS = [
    *(f"Table {number}" for number in (1, 2, 3, "S1", "S2", "S3", "S4", "S5")),
    *(f"Figure {number}" for number in range(1, 11)),
]


@dataclass(frozen=True)
class Notebook:
    path: Path
    cells: list[nbformat.NotebookNode]

    @property
    def in_chapters(self) -> bool:
        """Whether it is in chapters 01 to 07, which teach the methods."""
        return bool(re.match(r"0[1-7]_", self.path.parent.name)) and self.path.parent.parent == NBS

    def sources(self, kind: str) -> list[str]:
        return [cell.source for cell in self.cells if cell.cell_type == kind]

    def sections(self) -> dict[str, str]:
        """Each heading, with the prose and code from there to the next one of the second level."""
        text = "\n".join(
            re.sub(r"(?m)^(?=#+ )", " ", cell.source) if cell.cell_type == "code" else cell.source
            for cell in self.cells
        )
        return {found[1]: found[2] for found in re.finditer(r"(?ms)^#+ ([^\n]+)(?=(.*?)(?:^## |\Z))", text)}

    def links(self) -> set[tuple[Path, str]]:
        """The notebook and the anchor, which may be empty, of each link to a notebook, in prose or in an output."""
        shown = [output.get("data", {}) for cell in self.cells for output in cell.get("outputs", [])]
        text = "\n".join([*self.sources("markdown"), *(data.get("text/markdown", "") for data in shown)])
        found = re.findall(r"\]\(([\w./]+\.ipynb|(?=#))#?([^)]*)\)", text)
        return {
            # The README's links, which start at the project's root, stand in the index beside the site's.
            ((self.path.parent / file.removeprefix("nbs/")).resolve() if file else self.path, anchor)
            for file, anchor in found
        }


def is_picture(cell: nbformat.NotebookNode) -> bool:
    """Whether a cell shows a still picture or a 3D view."""
    kinds = [kind for output in cell.get("outputs", []) for kind in output.get("data", {})]
    return any(kind.startswith(("image/", "application/vnd.plotly")) for kind in kinds)


def anchor_of(heading: str) -> str:
    """The identifier that pandoc gives a heading."""
    return re.sub(r"^[^a-z]+", "", "-".join(re.sub(r"[^\w\s.-]", "", heading.lower()).split()))


def form_faults(notebook: Notebook) -> Iterator[str]:
    if notebook.path.stat().st_size > MAX_BYTES:
        yield "is over 1 MB: shrink its outputs"
    for module in re.findall(r"#\| default_exp (\S+)", "\n".join(notebook.sources("code"))):
        name = f"phylosdf_nb.{module}".removesuffix(".__init__").split(".")[-1]
        if notebook.path.stem[3:] != name:
            yield f"should have its module's name, {name}"
    headings = re.findall(r"(?m)^## (.*)", "\n".join(notebook.sources("markdown")))
    if "Edge cases" in headings[:-1]:
        yield "has a section after 'Edge cases', which the site would fold with them"
    if any(is_picture(cell) and "#| fig-alt: " not in cell.source for cell in notebook.cells):
        yield "has a picture without alt text: start its cell with #| fig-alt:"
    if notebook.in_chapters and not any(map(is_picture, notebook.cells)):
        yield "is a lesson without a picture: draw one, and run make outputs"
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    if any(output.output_type == "error" or output.get("name") == "stderr" for output in outputs):
        yield "keeps an error or a warning, which would show a path of this machine"
    if found := MACHINE_PATH.search(json.dumps(outputs).replace("\\n", " ")):
        yield f"keeps a path of this machine in an output: {found[0][:60]}"


def link_faults(notebooks: dict[Path, Notebook]) -> Iterator[str]:
    anchors = {path: {"", *map(anchor_of, notebook.sections())} for path, notebook in notebooks.items()}
    for path, notebook in notebooks.items():
        for target, anchor in sorted(notebook.links()):
            if anchor not in anchors.get(target, ()):
                yield f"{path.name} links to {target.name}#{anchor}, which is not there"


def coverage_faults(notebooks: dict[Path, Notebook]) -> Iterator[str]:
    """Each formula must stand once, above its code, and the tour's index must lead to all that is numbered."""
    indexed, labels = notebooks[NBS / "00_tour.ipynb"].links(), []
    second_lesson = [path for path, notebook in notebooks.items() if notebook.in_chapters][1]
    for path, notebook in notebooks.items():
        for heading, text in notebook.sections().items():
            if found := NUMBERED.match(heading):
                labels.append(found[1])
                if found[1] == "Eq. 1" and path != second_lesson:
                    yield f"Eq. 1 belongs in the second notebook of the first chapter, {second_lesson.name}"
                if (path, anchor_of(heading)) not in indexed:
                    yield f"The tour does not link to {path.name}#{anchor_of(heading)}"
                if found[1] in (*FORMULAS, "Card") and not re.search(r"(?s)\$.*#\| exports", text):
                    yield f"'{heading}' needs its formula, and then its code in an exports cell"
    yield from (f"{label} needs exactly one heading" for label in FORMULAS if labels.count(label) != 1)
    yield from (f"{label} has no heading" for label in RESULTS if label not in labels)


def main() -> str | None:
    paths = notebook_paths()
    notebooks = {path: Notebook(path, nbformat.read(path, as_version=4).cells) for path in paths}
    faults = [f"{path.name} {fault}" for path in paths for fault in form_faults(notebooks[path])]
    names = Counter(path.name for path in paths)  # nbdev_test reports a notebook by its name alone
    faults += [f"Two notebooks are named {name}" for name, count in names.items() if count > 1]
    faults += [*link_faults(notebooks), *coverage_faults(notebooks)]
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main())
