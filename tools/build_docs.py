"""Build the site into _docs/, and README.md, from the notebooks and their stored outputs."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbdev.serve import proc_nbs
from plotly.io import to_html
from plotly.offline import get_plotlyjs

from phylosdf_nb import load
from phylosdf_nb.apps.report import write_report

PLOTLY = "application/vnd.plotly.v1+json"
# Quarto adds these for Jupyter widgets. The site has none and works offline, and require.js would hide plotly.js.
WIDGET_SCRIPTS = r"<script [^>]*cdn\.jsdelivr\.net[^>]*></script>|<script [^>]*>define\('jquery'.*?</script>"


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


def inline_views(path: Path) -> None:
    """Turn a notebook's plotly outputs into HTML that uses the site's one copy of plotly.js."""
    notebook = nbformat.read(path, as_version=4)
    script = f'<script src="{"../" * (len(path.parts) - 2)}plotly.min.js"></script>'
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if PLOTLY in output.get("data", {}):
                view = to_html(
                    dict(output.data[PLOTLY]),
                    include_plotlyjs=False,
                    full_html=False,
                    validate=False,
                    auto_play=False,
                )
                output.data, script = {"text/html": script + view}, ""
    nbformat.write(notebook, path)


def main() -> None:
    render, work = [*quarto(), "render"], Path("_proc")
    shutil.rmtree(work, ignore_errors=True)
    # Not the command nbdev_proc_nbs: with no Quarto on the path, it runs sudo and a global pip install.
    proc_nbs(n_workers=0)
    for path in work.rglob("*.ipynb"):
        inline_views(path)
    shutil.copytree("figures", work / "figures")
    subprocess.run([*render, "--quiet"], cwd=work, check=True)
    shutil.rmtree("_docs", ignore_errors=True)
    shutil.move(work / "_docs", "_docs")
    for page in Path("_docs").rglob("*.html"):
        page.write_text(re.sub(WIDGET_SCRIPTS, "", page.read_text("utf-8")), "utf-8")
    Path("_docs/plotly.min.js").write_text(get_plotlyjs(), "utf-8")
    write_report(load("finches"), "_docs/report.html", units="mm", progress=False)

    (work / "_quarto.yml").unlink()  # the README is a page alone, with links to the notebooks
    subprocess.run(
        [*render, "index.ipynb", "--quiet", "--to", "gfm", "--output", "README.md"], cwd=work, check=True
    )
    notice = "<!-- Written by make docs from nbs/index.ipynb. -->\n\n"
    Path("README.md").write_text(notice + (work / "README.md").read_text("utf-8").lstrip(), "utf-8")
    print("Built _docs/index.html and README.md")


if __name__ == "__main__":
    main()
