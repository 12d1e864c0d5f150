"""Fail unless phylosdf_nb/ is what the notebooks export, and every notebook is under 1 MB."""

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
    if large := [str(path) for path in Path("nbs").rglob("*.ipynb") if path.stat().st_size > 10**6]:
        return f"Over 1 MB: {', '.join(large)}. Shrink or clear their outputs."
    print(f"{len(fresh)} modules equal the notebooks' export")
    return None


if __name__ == "__main__":
    sys.exit(main())
