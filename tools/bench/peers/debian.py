"""Unpacks Debian's XNNPACK into the user's cache, for this machine or for AArch64.

conda-forge has no XNNPACK. apt works here on package lists of its own, so it needs no root and
leaves the system's packages and architectures alone.
"""

import os
import struct
import tempfile
from pathlib import Path

from peers.errors import ToolError
from peers.toolchain import Word, cache_folder, note, run

XNNPACK_VERSION = "2024-11-08"
_SUITE = "trixie"
_PACKAGES = {
    "libxnnpack-dev": "0.0~git20241108.4ea82e5-2",
    "libxnnpack0.20241108": "0.0~git20241108.4ea82e5-2",
    "libpthreadpool-dev": "0.0~git20240616.560c60d-1",
    "libpthreadpool0": "0.0~git20240616.560c60d-1",
    "libcpuinfo0": "0.0~git20250327.39ea79a-1",
}
_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}
# ELF's hashes of glibc's version names.
_GLIBC_2_38 = 0x069691B8
_OLDEST_GLIBC = {"x86_64": 0x09691A75, "aarch64": 0x06969197}


def _mirror() -> str:
    if chosen := os.environ.get("POOLGEN_DEBIAN_MIRROR"):
        return chosen
    for uri in run("apt-get", "indextargets", "--no-release-info", "--format=$(REPO_URI)").split():
        if uri.rstrip("/").endswith("/debian"):
            return uri
    raise ToolError("apt knows no Debian mirror; set POOLGEN_DEBIAN_MIRROR to the address of one")


def _download(architecture: str, folder: Path) -> list[Path]:
    if not _KEYRING.exists():
        raise ToolError("Debian's keys are missing; install the package debian-archive-keyring")
    (folder / "lists/partial").mkdir(parents=True)
    (folder / "none").mkdir()
    (folder / "status").touch()
    (folder / "sources.list").write_text(
        f"deb [arch={architecture} signed-by={_KEYRING}] {_mirror()} {_SUITE} main\n"
    )
    settings = {
        "Dir::Etc::SourceList": folder / "sources.list",
        "Dir::Etc::SourceParts": folder / "none",
        "Dir::State::Lists": folder / "lists",
        "Dir::State::Status": folder / "status",
        "Dir::Cache": folder,
        "APT::Architecture": architecture,
        "APT::Architectures": architecture,
        "Acquire::Languages": "none",
    }
    # The system's hooks maintain the system's own lists and archives.
    (folder / "apt.conf").write_text(
        "#clear APT::Update::Pre-Invoke;\n#clear APT::Update::Post-Invoke;\n"
        "#clear APT::Update::Post-Invoke-Success;\n"
    )
    apt: list[Word] = ["apt-get", "-c", folder / "apt.conf"]
    apt += [f"-o{key}={value}" for key, value in settings.items()]
    run(*apt, "update", "--error-on=any")
    run(*apt, "download", *(f"{name}={version}" for name, version in _PACKAGES.items()), cwd=folder)
    return list(folder.glob("*.deb"))


def accept_older_glibc(library: bytes, machine: str) -> bytes:
    """Points the library's need of glibc 2.38 at the oldest version, so that any glibc loads it.

    Only fmodf has that need, and pooling never calls it. An entry of ELF's version needs holds a
    hash, flags, an index, and the offset of the name.
    """
    new, old = (struct.pack("<IH", value, 0) for value in (_GLIBC_2_38, _OLDEST_GLIBC[machine]))
    if library.count(new) != 1 or old not in library:
        raise ToolError("Debian's XNNPACK is not the expected build")
    at, model = library.index(new), library.index(old)
    entry = old + library[at + 6 : at + 8] + library[model + 8 : model + 12]
    return library[:at] + entry + library[at + len(entry) :]


def xnnpack_flags(machine: str) -> list[Word]:
    """The compiler's flags for using XNNPACK, which is fetched if it is missing."""
    prefix = cache_folder() / f"xnnpack-{XNNPACK_VERSION}-{machine}"
    libraries = f"usr/lib/{machine}-linux-gnu"
    if not prefix.exists():
        note(f"Unpacking Debian's {', '.join(_PACKAGES)} for {machine} into {prefix}")
        with tempfile.TemporaryDirectory(dir=cache_folder()) as folder:
            root = Path(folder, "root")
            for package in _download(_ARCHITECTURES[machine], Path(folder)):
                run("dpkg-deb", "--extract", package, root)
            library = root / libraries / "libXNNPACK.so"
            library.write_bytes(accept_older_glibc(library.read_bytes(), machine))
            root.rename(prefix)
    return [
        *("-isystem", prefix / "usr/include", "-L", prefix / libraries),
        # The older kind of search path also serves the libraries' own dependencies.
        *("-Wl,--disable-new-dtags", "-Xlinker", f"-rpath={prefix / libraries}"),
        *("-lXNNPACK", "-lpthreadpool"),
    ]
