"""Pin the newest versions of what the site takes from npm and pip: python tools/site_pins.py

A wheel is a pre-release only where no stable one exists for the browser. Pyodide stays in the
series whose wheels `WHEEL_TARGET` names.
"""

import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tesela.site.building import downloads

PYODIDE = "pyodide@314"
MODULES = [
    "@codemirror/autocomplete",
    "@codemirror/commands",
    "@codemirror/lang-python",
    "@lezer/highlight",
    "gifenc",
]
WHEELS = ["numpy", "lazy-loader", "webencodings"]


def npm_versions(wanted):
    """These packages and all that they depend on."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--package-lock-only", "--ignore-scripts", "--no-audit", "--silent"]
        Path(folder, "package.json").write_text("{}")
        subprocess.run(["npm", "install", *options, *wanted], cwd=folder, check=True)
        locked = json.loads(Path(folder, "package-lock.json").read_bytes())["packages"]
    return {
        path.removeprefix("node_modules/"): one["version"] for path, one in locked.items() if path
    }


def wheel_version(name):
    for pre_release in ([], ["--pre"]):
        with tempfile.TemporaryDirectory() as folder:
            options = ["--no-deps", "--only-binary=:all:", *downloads.WHEEL_TARGET, *pre_release]
            command = [sys.executable, "-m", "pip", "download", *options, "--dest", folder, name]
            if not subprocess.run(command, capture_output=True).returncode:
                return next(Path(folder).iterdir()).name.split("-")[1]
    sys.exit(f"found no wheel of {name} for the browser")


def pinned(client, name, version):
    sha256 = hashlib.sha256(downloads.download(client, name, version)).hexdigest()
    return downloads.Pin(client, name, version, sha256)


if __name__ == "__main__":
    wanted = [("npm", "pyodide", npm_versions([PYODIDE])["pyodide"])]  # the rest are for Node
    wanted += [("npm", *package) for package in npm_versions(MODULES).items()]
    wanted += [("pip", name, wheel_version(name)) for name in WHEELS]
    lines = [json.dumps(pinned(*one)._asdict()) for one in wanted]
    downloads.PINS.write_text("[\n" + ",\n".join(lines) + "\n]\n")
