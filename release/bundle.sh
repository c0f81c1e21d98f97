#!/usr/bin/env bash
# Fills the given folder with what the release jar holds besides the shim.
set -euo pipefail
source release/tools.sh

bundle=$1
cpus=(x86_64 aarch64)
targets=("${cpus[@]/%/-unknown-linux-gnu}")
oldest_glibc=2.17
size_limit=12000000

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
python3 release/licences.py "$bundle/META-INF/licenses" "${targets[@]}"
