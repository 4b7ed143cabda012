#!/usr/bin/env bash
# Packs one binary as a bundle for Claude Desktop, with the official tool that interop/ pins.
set -euo pipefail

if (($# != 4)); then
  echo "usage: $0 BINARY GOOS VERSION OUTPUT.mcpb" >&2
  exit 2
fi
binary=$1 system=$2 version=$3 output=$4
here=$(dirname "$0")
mcpb=$here/../../interop/node_modules/.bin/mcpb
if [[ ! -x $mcpb ]]; then
  echo "$0: the mcpb tool is missing; run: npm ci --prefix interop" >&2
  exit 1
fi

platform=$system name=qauto-mcp
if [[ $system == windows ]]; then
  platform=win32 name=qauto-mcp.exe
fi

# The privacy notice needs a public address, which only the repository that makes the release has.
privacy=
if [[ -n ${GITHUB_SERVER_URL:-} && -n ${GITHUB_REPOSITORY:-} ]]; then
  privacy=\"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/HEAD/docs/hosts.md#privacy\"
fi

bundle=$(mktemp -d)
trap 'rm -rf "$bundle"' EXIT
mkdir "$bundle/server"
install -m 755 "$binary" "$bundle/server/$name"
sed -e "s|\"version\": \"0.0.0\"|\"version\": \"$version\"|" \
  -e "s|\"platforms\": \[.*\]|\"platforms\": [\"$platform\"]|" \
  -e "s|\"privacy_policies\": \[\]|\"privacy_policies\": [$privacy]|" \
  -e "s|server/qauto-mcp|server/$name|" \
  "$here/manifest.json" >"$bundle/manifest.json"

# It validates the manifest first. With threads, Node can deadlock when this tool exits.
node --single-threaded "$mcpb" pack "$bundle" "$output"
