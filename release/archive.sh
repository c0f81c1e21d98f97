#!/usr/bin/env bash
# Writes the plugin archive: a folder with the jar, and beside it the jar's libraries, which then load in place.
# Arguments: the jar, and the archive.
set -euo pipefail

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/outbox-router"
cp "$1" "$stage/outbox-router/outbox-router.jar"
(cd "$stage/outbox-router" && jar --extract --file outbox-router.jar native)
jar --create --no-manifest --file "$2" -C "$stage" outbox-router
