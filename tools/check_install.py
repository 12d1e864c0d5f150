"""Install the library in a new environment outside the checkout, and run every command there.

Both take the last commit. `floors` installs it as a wheel, with the oldest libraries that settings.ini allows.
`git` installs it from this repository's git URL, with the newest.
"""

import os
import re
import signal
import subprocess
import sys
import time
import venv
from configparser import ConfigParser
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from phylosdf_nb.core.toys import write_toy_study
from phylosdf_nb.data.meshes import read_mesh

FIT = "fit scans --tree tree.nwk --specimens specimens.csv --preset quick --set flow_epochs=300 -o toy.model"
AFTER_FIT = [
    *(
        f"sample toy.model -n 1 --format {kind} -o {kind}"
        for kind in ("ply", "stl", "obj", "off", "vtk", "vtp")
    ),
    "check vtp -o read_back",
    "sample finches Geospiza_fortis",
    "ancestors toy.model",
    "compare toy.model Aus_longus Bus_altus",
    "regress toy.model specimens.csv size",
    "complete toy.model piece.glb",
    "landmarks toy.model scans --from marks --means --points 50",
    "report toy.model",
    "creature",
]


def floors() -> list[str]:
    """Each requirement, pinned to its lower bound."""
    settings = ConfigParser()
    settings.read("settings.ini", encoding="utf-8")
    return [re.sub(r">=([^,]+).*", r"==\1", line) for line in settings["DEFAULT"]["requirements"].split()]


def write_inputs(folder: Path) -> None:
    write_toy_study(folder, np.random.default_rng(0), 2)
    scan = read_mesh(folder / "scans/Bus_altus_1.stl")
    (folder / "marks").mkdir()
    np.savetxt(
        folder / "marks/Bus_altus_1.csv", scan.vertices[::600], delimiter=",", header="x,y,z", comments=""
    )
    scan.update_faces(scan.triangles_center[:, 1] < scan.centroid[1] + 3)
    scan.export(folder / "piece.glb")


def stop_a_fit(command: Path, folder: Path) -> None:
    """Start the fit, and kill it once it has a checkpoint."""
    with subprocess.Popen([command, *FIT.split(), "--quiet"], cwd=folder) as fit:
        while not (folder / "toy.model.checkpoint").exists():
            if fit.poll() is not None:
                sys.exit("The fit ended before it could be stopped.")
            time.sleep(0.02)
        fit.send_signal(signal.SIGTERM)


def main(source: str) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        venv.create(folder / "env", with_pip=True)
        wanted = [f"git+{Path.cwd().as_uri()}"]
        if source == "floors":
            subprocess.run(
                [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, *wanted], check=True
            )
            wanted = [*map(str, folder.glob("*.whl")), *floors()]
        subprocess.run([scripts / "python", "-m", "pip", "install", "-q", *wanted], check=True)

        write_inputs(folder)
        os.environ["PHYLOSDF_CACHE"] = scratch
        for line in ["check scans --tree tree.nwk", FIT, *AFTER_FIT]:
            if line == FIT:
                stop_a_fit(scripts / "phylosdf", folder)
            print("phylosdf", line, flush=True)
            subprocess.run([scripts / "phylosdf", *line.split(), "--quiet"], cwd=folder, check=True)
    print("Every command ran.")


if __name__ == "__main__":
    main(sys.argv[1])
