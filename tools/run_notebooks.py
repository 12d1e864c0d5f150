"""Run nbdev_test, with any flags given as arguments, and account for every notebook."""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from notebooks import notebook_paths

from phylosdf_nb.core.errors import InputError
from phylosdf_nb.data.finches import finch_scans


def main(flags: list[str]) -> int | str:
    if "gpu" in flags and not torch.cuda.is_available():
        return "FLAGS=gpu needs a GPU that torch can use."
    notebooks = notebook_paths()
    try:  # once, so that the notebooks do not each fetch them
        finch_scans(progress=False)
        skipped = []
    except InputError as error:
        if os.environ.get("CI"):
            return str(error)
        skipped = [f"The bundled model's skulls stood in for the scans. {error}"]
    if "gpu" not in flags:
        skipped.append("Skipped the checks on a GPU. Run make test FLAGS=gpu on one.")
    workers = min(max(os.cpu_count() or 2, 2), 8)
    command = [str(Path(sys.executable).with_name("nbdev_test")), "--timing", f"--n_workers={workers}"]
    with TemporaryDirectory() as cache:  # the notebooks share their prepared scans, and start with none
        done = subprocess.run(
            [*command, f"--flags={' '.join(flags)}"],
            env=os.environ | {"PHYLOSDF_CACHE": cache},
            text=True,
            capture_output=True,
            check=False,
        )
    output = done.stdout + done.stderr
    print(output)

    ran = set(re.findall(r"^(\S+\.ipynb): \d+ secs$", output, re.MULTILINE))
    broke = set(re.findall(r"^\w+ in .*?([^/\\]+\.ipynb):$", output, re.MULTILINE))
    failed = [
        path for path in notebooks if path.name in broke or (not done.returncode and path.name not in ran)
    ]
    if done.returncode and not failed:  # nbdev_test itself broke
        failed = notebooks
    print(*skipped, f"{len(notebooks) - len(failed)} passed, {len(failed)} failed", sep="\n")
    return int(bool(failed) or not notebooks)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
