import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from tests.system.loop import label_a_round

ROOT = Path(__file__).parents[2]


def wheel(folder):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not shutil.which("git") or not (ROOT / ".git").exists():
        pytest.skip("needs git, and a clone")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_the_demo_outside_the_checkout(laptop, source):
    home = laptop.folder / "venv"
    venv.create(home, symlinks=True)
    # Dependencies come from this environment. A path in a .pth file does not have its own .pth
    # files read, so the checkout stays out of reach.
    packages = next(home.glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    laptop.programs = home / "bin"
    install = ["-m", "pip", "install", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    assert laptop.spawn(["python", *install, source(laptop.folder)]).wait() == 0
    assert (packages / "annotator/demo/comments.csv").exists()

    laptop.start("--demo")
    label_a_round(laptop)
    for url in (laptop.sign_in_link(), f"{laptop.url}/static/js/label.js"):
        assert httpx.get(url, trust_env=False).status_code == 200
