"""Fails unless a library loads on old servers. Arguments: library, oldest glibc, size limit."""

import sys
from pathlib import Path

from elftools.elf.elffile import ELFFile

GLIBC_FILES = ("libc.so", "libdl.so", "libm.so", "libpthread.so", "librt.so", "ld-linux")


def version(text):
    return [int(part) for part in text.split(".")]


def main(library, oldest_glibc, size_limit):
    size = Path(library).stat().st_size
    with open(library, "rb") as file:
        elf = ELFFile(file)
        needed = [tag.needed for tag in elf.get_section_by_name(".dynamic").iter_tags("DT_NEEDED")]
        symbol_versions = [
            entry.name
            for _, entries in elf.get_section_by_name(".gnu.version_r").iter_versions()
            for entry in entries
        ]
    others = [name for name in needed if not name.startswith(GLIBC_FILES)]
    if others:
        sys.exit(f"{library} needs more than glibc: {', '.join(others)}")
    glibc = max((name.removeprefix("GLIBC_") for name in symbol_versions), key=version)
    if version(glibc) > version(oldest_glibc):
        sys.exit(f"{library} needs glibc {glibc}, but must load on {oldest_glibc}")
    if size >= int(size_limit):
        sys.exit(f"{library} has {size} bytes, but must stay under {size_limit}")
    print(f"{library}: {size} bytes, needs glibc {glibc}")


if __name__ == "__main__":
    main(*sys.argv[1:])
