"""Makes a page's tables and charts again from its data file, without measuring anything."""

import argparse
from pathlib import Path

from peers import command, page
from peers.errors import BadInputError
from peers.toolchain import ROOT


def main() -> bool:
    parser = argparse.ArgumentParser("tools/dev peers redraw", description=__doc__)
    default = ROOT / "docs/performance.md"
    parser.add_argument("page", nargs="?", type=Path, default=default, help="docs/performance.md")
    path = parser.parse_args().page
    if not path.with_suffix(".json").exists():
        raise BadInputError(f"{path.with_suffix('.json')} is missing; --page {path} writes it")
    page.redraw(path)
    return True


if __name__ == "__main__":
    command.exit_with(main)
