"""What the tools share: where the notebooks are, and what a path of the machine that ran one looks like."""

import re
from pathlib import Path

NBS = Path("nbs").resolve()
MACHINE_PATH = re.compile(
    rf"(?<![\w.+/-])({re.escape(str(NBS.parent))}|/(home|Users|root|work|tmp|var/folders)/)\S*"
    r"|(site-packages/|ipykernel_\d)\S*"
)


def notebook_paths() -> list[Path]:
    """Every notebook, less the copies that Jupyter keeps."""
    return sorted(path for path in NBS.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)
