#!/usr/bin/env bash
# previous-release.sh COMMIT NAME FOLDER: builds an earlier release from git
# history, for the test that upgrades from it. FOLDER gets its chart, and its
# image as image.tar. It does nothing where FOLDER already has them.
set -euo pipefail

commit=$1 name=$2 folder=$PWD/$3
[[ $(cat "$folder/built" 2>/dev/null) != "$commit $name" ]] || exit 0

source=$(mktemp -d)
trap 'rm -rf "$source"' EXIT
git archive "$commit" | tar -xC "$source"
rm -rf "$folder"
(cd "$source" && VERSION=$commit hack/image.sh Dockerfile "$name" "$folder/image.tar")
cp -R "$source/charts/paydirt" "$folder/chart"
echo "$commit $name" >"$folder/built"
