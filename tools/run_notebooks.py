"""Run nbdev_test, with any flags given as arguments, and account for every notebook."""

import os
import re
import subprocess
import sys
from pathlib import Path

import torch

from phylosdf_nb.data.finches import finch_scans


def main(flags: list[str]) -> int | str:
    if "gpu" in flags and not torch.cuda.is_available():
        return "FLAGS=gpu needs a GPU that torch can use."
    notebooks = sorted(
        path for path in Path("nbs").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts
    )
    # Each worker gets one thread: workers that each take every core wait on one another, many times slower.
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    if os.environ.get("CI"):  # nothing may be skipped, so the scans are found or fetched, or the run fails
        environment["PHYLOSDF_DATA"] = str(finch_scans(progress=False))
    workers = min(max(os.cpu_count() or 2, 2), 8)
    command = [str(Path(sys.executable).with_name("nbdev_test")), "--timing", f"--n_workers={workers}"]
    done = subprocess.run(
        [*command, f"--flags={' '.join(flags)}"], env=environment, text=True, capture_output=True, check=False
    )
    output = done.stdout + done.stderr
    print(output)

    ran = set(re.findall(r"^(\S+\.ipynb): \d+ secs$", output, re.MULTILINE))
    broke = set(re.findall(r"^\w+ in .*?([^/\\]+\.ipynb):$", output, re.MULTILINE))
    failed = [
        path for path in notebooks if path.name in broke or (not done.returncode and path.name not in ran)
    ]
    for path in notebooks:
        source = path.read_text("utf-8")
        if "Skipped: " in source and not environment.get("PHYLOSDF_DATA"):
            print(f"Skipped in {path}: the checks on the real scans. Set PHYLOSDF_DATA to run them.")
        if '"#| gpu' in source and "gpu" not in flags:
            print(f"Skipped in {path}: the checks on a GPU. Run make test FLAGS=gpu on one.")
    if done.returncode and not failed:  # nbdev_test itself broke
        failed = notebooks
    print(f"{len(notebooks) - len(failed)} passed, {len(failed)} failed")
    return int(bool(failed) or not notebooks)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
