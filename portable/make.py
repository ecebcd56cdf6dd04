# /// script
# requires-python = ">=3.11"
# dependencies = ["py-rattler>=0.30,<0.31", "uv>=0.14"]
# ///
"""Make a folder that starts the app with a double click, on a computer that has no Python and no internet.

It holds a real Python with the wheels installed, and not a frozen program: Numba compiles from source files, and the
app runs its jobs with `python -m`.
"""

import argparse
import asyncio
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
PYTHON = "3.11"


class System(NamedTuple):
    name: str
    """As `platform.system` gives it."""
    conda_platform: str
    oldest: dict[str, str]
    """The oldest computer to run on, as conda's virtual packages."""
    wheel_platform: str
    packages: str
    """Where its Python looks for installed packages."""
    needed: tuple[str, ...]
    """The parts of its Python that running the app needs. The first is the program itself."""
    launcher: str
    newline: str


SYSTEMS = {
    "windows": System(
        "Windows",
        "win-64",
        {"__win": "10"},
        "x86_64-pc-windows-msvc",
        "Lib/site-packages",
        ("python.exe", "*.dll", "DLLs/*.pyd", "Library/bin/*.dll", "Lib/**/*"),
        "Start morphkey.cmd",
        "\r\n",
    ),
    "linux": System(
        "Linux",
        "linux-64",
        {"__unix": "0", "__glibc": "2.28"},
        "x86_64-manylinux_2_28",
        f"lib/python{PYTHON}/site-packages",
        ("bin/python", "lib/*.so.*", f"lib/python{PYTHON}/**/*"),
        "Start morphkey.sh",
        "\n",
    ),
}


def make(folder: Path, system: System) -> bool:
    """The folder appears whole or not at all. Say whether its kernels could be compiled."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory(dir=folder.parent) as beside:
        staged, draft = Path(scratch, "python"), Path(beside, "draft")
        licences = asyncio.run(install_python(staged, system))
        install_morphkey(staged / system.packages, system, Path(scratch))
        copy_needed(staged, draft / "python", system.needed)
        for package, texts in licences.items():
            if texts.is_dir():
                shutil.copytree(texts, draft / "python" / "licences" / package)
        for name in (system.launcher, "Read me.txt"):
            (draft / name).write_text((HERE / name).read_text(encoding="utf-8"), "utf-8", newline=system.newline)
        (draft / system.launcher).chmod(0o755)
        shutil.copy(HERE / "sitecustomize.py", draft / "python" / system.packages)
        is_ready = get_ready(draft / "python" / system.needed[0], system)
        draft.rename(folder)
    return is_ready


def get_ready(python: Path, system: System) -> bool:
    """This takes a computer that can run the folder's Python: one of the same system, or one with Wine."""
    is_native = platform.system() == system.name
    if not (is_native or (system.name == "Windows" and shutil.which("wine"))):
        return False
    command = [*([] if is_native else ["wine"]), str(python), "-I", str(HERE / "get_ready.py")]
    # Numba's settings here would put the code elsewhere, or make it for another processor.
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    try:
        # Under Wine, Python starts only if its streams are pipes or a terminal.
        subprocess.run(command, env=settings, input=b"", capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        print(error, getattr(error, "stderr", b"").decode(errors="replace"), file=sys.stderr)
        return False
    return True


async def install_python(prefix: Path, system: System) -> dict[str, Path]:
    """Give the folder of each package's licences.

    conda-forge's Python finds its libraries from its own place, and brings the C runtime with it.
    """
    import rattler

    assumed = [
        rattler.GenericVirtualPackage(rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0"))
        for name, version in system.oldest.items()
    ]
    platforms, wanted = [system.conda_platform, "noarch"], [f"python {PYTHON}.*"]
    records = await rattler.solve(["conda-forge"], wanted, platforms=platforms, virtual_packages=assumed)
    await rattler.install(records, prefix, platform=rattler.Subdir(system.conda_platform), show_progress=False)
    installed = map(rattler.PrefixRecord.from_path, (prefix / "conda-meta").glob("*.json"))
    return {each.name.normalized: Path(each.extracted_package_dir, "info", "licenses") for each in installed}


def install_morphkey(packages: Path, system: System, scratch: Path) -> None:
    """Unlike pip, uv judges each requirement's conditions for the system that it installs for."""
    from uv import find_uv_bin

    uv = [find_uv_bin(), "--quiet"]
    subprocess.run([*uv, "build", "--python", sys.executable, "--wheel", "-o", scratch, HERE.parent], check=True)
    target = ["--target", packages, "--python-platform", system.wheel_platform, "--python-version", PYTHON]
    # Language workers have Hunspell dictionaries. With pip, any other extra can be added as its message says.
    wheels = ["--only-binary", ":all:", f"{next(scratch.glob('*.whl'))}[spellers]", "pip"]
    # Later releases do not run on processors older than x86-64-v2.
    wheels.append("numpy<2.4")
    subprocess.run([*uv, "pip", "install", "--python", sys.executable, *target, *wheels], check=True)


def copy_needed(source: Path, target: Path, patterns: tuple[str, ...]) -> None:
    """Links become files, since a USB stick cannot hold links. The libraries' own tests stay behind."""
    for pattern in patterns:
        for path in source.glob(pattern):
            relative = path.relative_to(source)
            if path.is_file() and not {"test", "tests", "__pycache__"} & set(relative.parts):
                (target / relative).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, target / relative)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("system", choices=SYSTEMS, help="that of the computers that will run it")
    parser.add_argument("folder", type=Path, help="the folder to make")
    given = parser.parse_args()
    if given.folder.exists():
        parser.error(f"{given.folder} exists, and may hold someone's project. Give a new name.")
    if not make(given.folder.resolve(), SYSTEMS[given.system]):
        print("This computer could not run the folder's Python, so the app will get ready when it is first started.")
    print(f"Copy {given.folder} to the other computer, and open “{SYSTEMS[given.system].launcher}” in it.")


if __name__ == "__main__":
    main()
