"""Collects the licences of all that a Rust package holds. Arguments: package, output folder, Rust targets."""

import json
import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)
# These are published without their MIT text. Another crate of the same author has it.
SAME_AUTHOR = {
    "jsonschema-graph": "jsonschema",
    "jsonschema-regex": "jsonschema",
    "jsonschema-value": "jsonschema",
    "uuid-simd": "outref",
    "vsimd": "outref",
}


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def linked_crates(package, targets):
    """The crates of others whose code is in a library, which macros and build scripts are not."""
    tree = output(
        *f"cargo tree --locked -p {package} -e normal,no-proc-macro --prefix none".split(),
        *(f"--target={target}" for target in targets),
    )
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = output(
        *"cargo metadata --locked --format-version 1".split(),
        *(f"--filter-platform={target}" for target in targets),
    )
    return [
        crate
        for crate in json.loads(metadata)["packages"]
        if crate["source"] and (crate["name"], "v" + crate["version"]) in linked
    ]


def licence_files(crate):
    root = Path(crate["manifest_path"]).parent
    found = [path for path in sorted(root.iterdir()) if LICENCE_FILE.match(path.name)]
    files = [file for path in found for file in (path.iterdir() if path.is_dir() else [path])]
    if files:
        return files
    # Some crates are published without their licence. Only Apache's text is the same for everyone.
    if "Apache-2.0" in re.split(r" OR |/", crate["license"] or ""):
        return [Path("LICENSE")]
    sys.exit(f"The crate {crate['name']} ({crate['license']}) holds no licence text to pass on.")


def components(package, targets):
    """Yields the name, licence, home and licence files of each part."""
    crates = linked_crates(package, targets)
    by_name = {crate["name"]: crate for crate in crates}
    for crate in crates:
        name = f"{crate['name']}-{crate['version']}"
        licence = crate["license"] or f"see {crate['license_file']}"
        files = licence_files(by_name.get(SAME_AUTHOR.get(crate["name"]), crate))
        yield name, licence, f"https://crates.io/crates/{crate['name']}", files
    rust_docs = Path(output("rustc", "--print", "sysroot").strip(), "share/doc/rust")
    yield "rust-std", "MIT OR Apache-2.0", "https://www.rust-lang.org", [rust_docs / "COPYRIGHT-library.html"]
    zig = Path(distribution("ziglang").locate_file("ziglang"))
    yield "zig-compiler-rt", "MIT", "https://ziglang.org", [zig / "LICENSE"]
    yield "libunwind", "Apache-2.0 WITH LLVM-exception", "https://llvm.org", [zig / "lib/libunwind/LICENSE.TXT"]


def main(package, folder, *targets):
    index = ["Outbox Router is under the licence in LICENSE. Its native code also holds:", ""]
    for name, licence, home, files in components(package, targets):
        Path(folder, name).mkdir(parents=True)
        for file in files:
            shutil.copyfile(file, Path(folder, name, file.name))
        index.append(f"{name}\t{licence}\t{home}")
    shutil.copyfile("LICENSE", Path(folder, "LICENSE"))
    Path(folder, "README.txt").write_text("\n".join(index) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
