#!/usr/bin/env bash
# Fills the given folder with what the release jar holds besides the shim, and builds the command-line tool into dist.
set -euo pipefail
source release/tools.sh

bundle=$1
cpus=(x86_64 aarch64)
targets=("${cpus[@]/%/-unknown-linux-gnu}")
oldest_glibc=2.17
size_limit=12000000
tool_size_limit=40000000

# Zig links for any CPU against any version of glibc.
use_zig() {
  local venv=$tools/zig
  if ! cmp -s release/requirements.txt "$venv/requirements.txt"; then
    echo "Installing Zig into $venv" >&2
    python3 -m venv --clear "$venv" || fail "Install Python 3 with its venv module."
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r release/requirements.txt
    cp release/requirements.txt "$venv"
  fi
  PATH=$venv/bin:$PATH
}

use_rust_for_targets() {
  local target missing=()
  for target in "${targets[@]}"; do
    [[ -d $(rustc --print target-libdir --target "$target") ]] || missing+=("$target")
  done
  if ((${#missing[@]})) && ! { have rustup && rustup target add "${missing[@]}"; }; then
    conda_install rust "Install Rust's targets ${missing[*]}" rust=1.94 "${missing[@]/#/rust-std-}"
    PATH=$tools/rust/bin:$PATH
  fi
}

use_rust_for_targets
use_zig
rm -rf "$bundle"
for cpu in "${cpus[@]}"; do
  target=$cpu-unknown-linux-gnu
  library=target/zig/$target/release/liboutbox_router.so
  cargo-zigbuild zigbuild --release --locked -p outbox-router-jni \
    --target "$target.$oldest_glibc" --target-dir target/zig
  python3 release/check_library.py "$library" "$oldest_glibc" "$size_limit"
  mkdir -p "$bundle/native/linux-$cpu"
  cp "$library" "$bundle/native/linux-$cpu"
done
python3 release/licences.py outbox-router-jni "$bundle/META-INF/licenses" "${targets[@]}"

# In a build of its own, so that the library gets none of the features that only the tool needs.
mkdir -p dist
for cpu in "${cpus[@]}"; do
  target=$cpu-unknown-linux-gnu
  cargo-zigbuild zigbuild --release --locked -p outbox-router-cli \
    --target "$target.$oldest_glibc" --target-dir target/zig
  install "target/zig/$target/release/outbox-router" "dist/outbox-router-linux-$cpu"
  python3 release/check_library.py "dist/outbox-router-linux-$cpu" "$oldest_glibc" "$tool_size_limit"
done
rm -rf target/zig/licenses
python3 release/licences.py outbox-router-cli target/zig/licenses "${targets[@]}"
tar -czf dist/outbox-router-linux-licenses.tar.gz -C target/zig licenses
