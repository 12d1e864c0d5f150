"""Fail unless phylosdf_nb/ is what the notebooks export."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory


def modules(root: Path) -> dict[Path, str]:
    return {path.relative_to(root): path.read_text("utf-8") for path in root.glob("phylosdf_nb/**/*.py")}


def main() -> str | None:
    with TemporaryDirectory() as scratch:
        shutil.copy("settings.ini", scratch)
        shutil.copytree("nbs", Path(scratch) / "nbs")
        subprocess.run([Path(sys.executable).with_name("nbdev_export")], cwd=scratch, check=True)
        fresh, kept = modules(Path(scratch)), modules(Path())
    if stale := sorted(str(path) for path in fresh | kept if fresh.get(path) != kept.get(path)):
        return f"Not what the notebooks export: {', '.join(stale)}. Edit the notebooks, then run make export."
    print(f"{len(fresh)} modules equal the notebooks' export")
    return None


if __name__ == "__main__":
    sys.exit(main())
