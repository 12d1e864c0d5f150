"""Run nbdev_test, with any flags given as arguments, and account for every notebook.

mypy and the check of the export each use one core. They run meanwhile, at a low priority, so that no core waits.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from notebooks import notebook_paths

from phylosdf_nb.core.errors import InputError
from phylosdf_nb.data.finches import finch_scans

BIN = Path(sys.executable).parent
STATIC_CHECKS = {"mypy": [str(BIN / "mypy")], "check_export.py": [sys.executable, "tools/check_export.py"]}


def run(*command: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
    """Run a command with these further environment `variables`."""
    return subprocess.run(command, env=os.environ | variables, text=True, capture_output=True, check=False)


def main(flags: list[str]) -> int | str:
    if "gpu" in flags:
        import torch

        if not torch.cuda.is_available():
            return "FLAGS=gpu needs a GPU that torch can use."
    try:  # once, so that the notebooks do not each fetch them
        finch_scans(progress=False)
        notes = []
    except InputError as error:
        if os.environ.get("CI"):
            return str(error)
        notes = [f"The bundled model's skulls stood in for the scans. {error}"]
    if "gpu" not in flags:
        notes.append("Skipped the checks on a GPU. Run make test FLAGS=gpu on one.")
    options = ["--timing", f"--n_workers={min(max(os.cpu_count() or 2, 2), 8)}", f"--flags={' '.join(flags)}"]
    # The notebooks share their prepared scans, and start with none.
    with TemporaryDirectory() as cache, ThreadPoolExecutor() as pool:
        checks = {name: pool.submit(run, "nice", *command) for name, command in STATIC_CHECKS.items()}
        done = run(BIN / "nbdev_test", *options, PHYLOSDF_CACHE=cache)
    output = "".join(
        part.stdout + part.stderr for part in (done, *(check.result() for check in checks.values()))
    )
    print(output)
    faults = [f"{name} failed." for name, check in checks.items() if check.result().returncode]

    notebooks = notebook_paths()
    ran = set(re.findall(r"^(\S+\.ipynb): \d+ secs$", output, re.MULTILINE))
    broke = set(re.findall(r"^\w+ in .*?([^/\\]+\.ipynb):$", output, re.MULTILINE))
    failed = [
        path for path in notebooks if path.name in broke or (not done.returncode and path.name not in ran)
    ]
    if done.returncode and not failed:  # nbdev_test itself broke
        failed = notebooks
    print(
        *notes,
        *faults,
        f"{len(notebooks) - len(failed)} passed, {len(failed) + len(faults)} failed",
        sep="\n",
    )
    return int(bool(failed or faults) or not notebooks)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
