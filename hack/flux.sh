#!/usr/bin/env bash
# flux.sh FOLDER: builds Flux's source and kustomize controllers from their Go
# modules, for the tests that need the real thing. FOLDER gets both programs,
# and their CRDs in crds/.
set -euo pipefail

version=v1.9.0
[[ $(cat "$1/built" 2>/dev/null) != "$version" ]] || exit 0
mkdir -p "$1"
cd "$1"

# "go install" refuses these modules for their replace directives, so a module
# of our own requires them, and repeats the one that picks another version.
rm -rf go.mod go.sum crds
go mod init flux
go mod edit -replace github.com/opencontainers/go-digest=github.com/opencontainers/go-digest@v1.0.1-0.20220411205349-bde1400a84be
modules=(github.com/fluxcd/{source,kustomize}-controller)
go get "${modules[@]/%/@$version}"
# Unoptimized code compiles much sooner, and is fast enough for a test.
CGO_ENABLED=0 go build -gcflags 'all=-N -l -dwarf=false' -ldflags '-s -w' -o . "${modules[@]}"

mkdir crds
for module in "${modules[@]}"; do
  cp --no-preserve=mode "$(go list -m -f '{{.Dir}}' "$module")"/config/crd/bases/*.yaml crds/
done
echo "$version" >built
