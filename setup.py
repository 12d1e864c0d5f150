"""Package metadata, read from settings.ini."""

from configparser import ConfigParser
from pathlib import Path

from setuptools import find_packages, setup

parser = ConfigParser()
parser.read("settings.ini", encoding="utf-8")
settings = parser["DEFAULT"]

setup(
    name=settings["lib_name"],
    version=settings["version"],
    description=settings["description"],
    long_description=Path("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    author=settings["author"],
    keywords=settings["keywords"],
    license="Apache-2.0",
    python_requires=f">={settings['min_python']}",
    # data/finches is installed inside the package, so that the tree and the fitted model travel with it.
    # phylosdf_nb.reproduce rebuilds the results of a checkout, so it stays there.
    packages=[*find_packages(include=["phylosdf_nb*"], exclude=["*.reproduce"]), "phylosdf_nb.bundled"],
    package_dir={"phylosdf_nb.bundled": "data/finches"},
    package_data={
        "phylosdf_nb": ["py.typed", "creatures/*.model", "web/*"],
        "phylosdf_nb.bundled": ["*.csv", "*.nwk", "*.model", "*.md"],
    },
    install_requires=settings["requirements"].split(),
    extras_require={"dev": settings["dev_requirements"].split()},
    entry_points={"console_scripts": settings["console_scripts"].split()},
)
