"""Turn a notebook into the one that Quarto renders: what is shown, folded or hidden. No cell is run."""

import ast
import html
import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from notebooks import NBS
from plotly.io import to_html

from phylosdf_nb.viz.interactive import PAGE_SCRIPT

Cell = dict[str, Any]
PLOTLY = "application/vnd.plotly.v1+json"
DIRECTIVE = re.compile(r"^#\| *([\w-]+)(:?)(.*)\n?", re.MULTILINE)
HIDDEN_LINE = re.compile(r"^%\w.*\n?|^.*#\| *hide_line *$\n?", re.MULTILINE)
TITLE = re.compile(r"\s*# +(.+)\s*((?:^>.*\n?)*)", re.MULTILINE)
EDGE_CASES = re.compile(r"^## Edge cases *$", re.MULTILINE)
OPEN_FOLD = (
    '\n\n```{=html}\n<details class="edge-cases"><summary>Show the checks</summary>\n```\n\n::: {.checks}\n\n'
)
CLOSE_FOLD = ":::\n\n```{=html}\n</details>\n```"
FLAGS = {"gpu": "# Runs only with FLAGS=gpu.\n", "slow": "# Runs only with FLAGS=slow.\n"}
SHOW_DOC = re.compile(r"^show_doc\(([\w.]+)", re.MULTILINE)
LONGEST_OPEN_BODY = 6  # lines
IMPORTS = {"code-fold": "true", "code-summary": "Imports", "classes": "imports"}


def text_cell(source: str, kind: str = "markdown") -> Cell:
    return {"cell_type": kind, "metadata": {}, "source": source}


def is_setup(statement: ast.stmt) -> bool:
    """Whether a statement only imports, or sets the style of the figures."""
    if isinstance(statement, ast.If):
        return all(map(is_setup, statement.body + statement.orelse))
    return (
        isinstance(statement, ast.Import | ast.ImportFrom)
        or ".rcParams.update(" in ast.unparse(statement)[:32]
    )


def defined(statements: list[ast.stmt]) -> Iterator[str]:
    """The names of a cell's functions, classes and constants."""
    for statement in statements:
        match statement:
            case (
                ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.AnnAssign(target=ast.Name(id=name))
            ):
                yield name
            case ast.Assign(targets=targets):
                yield from (n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name))


def display_options(code: str, flags: set[str]) -> dict[str, str]:
    """Quarto's options for a cell with this code and these nbdev directives."""
    try:
        statements = ast.parse(code).body
    except SyntaxError:  # a shell command or a cell magic
        return {}
    if all(map(is_setup, statements)):
        return IMPORTS if statements else {}
    if not flags & {"export", "exporti", "exports"}:
        return {}
    summary = json.dumps(", ".join(f"`{name}`" for name in defined(statements)) or "Code")
    if "exports" in flags:
        return {"classes": "[exported, idea]", "code-summary": summary}
    return {"classes": "exported", "code-summary": summary, "code-fold": "true"}


def find_definition(name: str, module: str) -> tuple[ast.FunctionDef | ast.ClassDef, list[str]]:
    """The function, class or `Class.method` of this name, and its file's lines. `module` is searched first."""
    library = NBS.parent / "phylosdf_nb"
    own = library / f"{module.replace('.', '/')}.py"
    for path in sorted(library.rglob("*.py"), key=lambda path: (path != own, path)):
        source = path.read_text("utf-8")
        scope, found = ast.parse(source).body, None
        for part in name.split("."):
            named = (n for n in scope if isinstance(n, ast.FunctionDef | ast.ClassDef) and n.name == part)
            found = next(named, None)
            scope = found.body if found else []
        if found:
            return found, source.splitlines()
    raise SystemExit(f"show_doc({name}) names nothing that the library defines. Run make export.")


def documentation(name: str, module: str) -> Cell:
    """A section for `show_doc(name)`: the signature as it was written, the whole docstring, and the body."""
    node, lines = find_definition(name, module)
    docstring, first = ast.get_docstring(node) or "", node.body[0]
    start = min(part.lineno for part in (node, *node.decorator_list))
    signature = textwrap.dedent("\n".join(lines[start - 1 : first.lineno - 1])).rstrip()
    rest = lines[first.end_lineno if docstring else first.lineno - 1 : node.end_lineno]
    body = textwrap.dedent("\n".join(rest)).strip("\n")
    fold = "<details>" if len(body.splitlines()) > LONGEST_OPEN_BODY else "<details open>"
    return text_cell(
        f"### `{name}` {{#code-{name} .documented}}\n\n```python\n{signature}\n```\n\n{docstring}\n\n"
        f"```{{=html}}\n{fold}<summary>Its code</summary>\n```\n\n```python\n{body}\n```\n\n"
        "```{=html}\n</details>\n```"
    )


def with_views(cell: Cell, name: str, label: str) -> None:
    """Turn a cell's plotly outputs into HTML. Their elements are named after `name`, and described by `label`."""
    plain = {"include_plotlyjs": False, "full_html": False, "validate": False, "auto_play": False}
    for number, output in enumerate(cell["outputs"]):
        if figure := output.get("data", {}).get(PLOTLY):
            options = {"div_id": f"{name}-{number}", "post_script": PAGE_SCRIPT}
            view = to_html(figure, {"showSendToCloud": False}, **options, **plain)
            output["data"] = {
                "text/html": f'<div class="view" role="figure" aria-label="{html.escape(label)}">{view}</div>'
            }


def shown_cells(cells: list[Cell]) -> list[Cell]:
    """The cells that a page shows. Neighbouring cells of imports become one."""
    shown: list[Cell] = []
    last_imports, module = None, ""
    for cell in cells:
        source = cell["source"] = "".join(cell["source"])
        if cell["cell_type"] != "code":
            shown.append(cell)
            continue
        directives = DIRECTIVE.findall(source)
        flags = {name for name, colon, _ in directives if not colon}
        code = HIDDEN_LINE.sub("", DIRECTIVE.sub("", source)).strip()
        if "default_exp" in flags:
            module = next(value.strip() for name, _, value in directives if name == "default_exp")
        if "hide" in flags or not code:
            continue
        if code.startswith("show_doc("):
            shown += [documentation(name, module) for name in SHOW_DOC.findall(code)]
            continue
        options = display_options(code, flags) | {
            name: value.strip() for name, colon, value in directives if colon and name != "eval"
        }
        if options == IMPORTS and shown and shown[-1] is last_imports:
            shown[-1]["source"] += f"\n\n{code}"
            continue
        header = [f"#| {name}: {value}\n" for name, value in options.items()]
        cell["source"] = "".join([*header, *(note for flag, note in FLAGS.items() if flag in flags), code])
        with_views(cell, f"view-{len(shown)}", options.get("fig-alt", "").strip('"'))
        shown.append(cell)
        last_imports = cell if options == IMPORTS else None
    return shown


def fold_edge_cases(cells: list[Cell]) -> None:
    """Fold all that follows the heading `## Edge cases`."""
    for cell in cells:
        if cell["cell_type"] == "markdown" and (heading := EDGE_CASES.search(cell["source"])):
            cell["source"] = cell["source"][: heading.end()] + OPEN_FOLD + cell["source"][heading.end() :]
            cells.append(text_cell(CLOSE_FOLD))
            return


def prepare(path: Path) -> tuple[str, str]:
    """A notebook's title, and the JSON of the notebook for Quarto."""
    notebook = json.loads(path.read_text("utf-8"))
    cells = shown_cells(notebook["cells"])
    if not cells or not (opening := TITLE.match(cells[0]["source"])):
        raise SystemExit(f"{path} must start with a title: '# Title', then '> One line about it'.")
    title, description = opening[1].strip(), " ".join(line[1:].strip() for line in opening[2].splitlines())
    cells[0]["source"] = cells[0]["source"][opening.end() :]
    fold_edge_cases(cells)
    front = f"---\ntitle: {json.dumps(title)}\ndescription: {json.dumps(description)}\n---"
    notebook["cells"] = [
        {**cell, "id": f"c{number}", "source": cell["source"].splitlines(keepends=True)}
        for number, cell in enumerate([text_cell(front, "raw"), *cells])
        if cell["source"].strip()
    ]
    notebook["metadata"] = {
        "kernelspec": {"display_name": "python3", "language": "python", "name": "python3"}
    }
    return title, json.dumps(notebook)
