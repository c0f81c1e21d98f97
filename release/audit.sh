#!/usr/bin/env bash
# Checks the dependencies' licences, sources and use, and the files that ship the jar.
set -euo pipefail
source release/tools.sh

use_program cargo-deny 0.19
use_program cargo-machete 0.9
use_program actionlint 1.7
use_program shellcheck 0.11
use_program docker-compose 5

cargo-deny --locked check licenses bans sources
cargo-machete rust
actionlint
shellcheck --external-sources release/*.sh
OUTBOX_POSTGRES_PASSWORD=any docker-compose --file connector-config/compose.yaml config --quiet
