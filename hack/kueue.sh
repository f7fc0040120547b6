#!/usr/bin/env bash
# kueue.sh FOLDER: builds Kueue from its Go module, for the tests that need the
# real thing. FOLDER gets image.tar, and kueue.yaml, which installs that image.
set -euo pipefail

version=v0.17.0
folder=$PWD/$1
image=localhost/kueue:$version
[[ $(cat "$folder/built" 2>/dev/null) != "$version" ]] || exit 0

rm -rf "$folder"
GOBIN=$folder CGO_ENABLED=0 go install "sigs.k8s.io/kueue/cmd/kueue@$version"
cp -R --no-preserve=mode "$(go env GOMODCACHE)/sigs.k8s.io/kueue@$version/config" "$folder/config"

printf 'FROM scratch\nCOPY kueue /manager\nUSER 65532:65532\nENTRYPOINT ["/manager"]\n' >"$folder/Dockerfile"
hack=$PWD/hack
cd "$folder"
"$hack/image.sh" Dockerfile "$image" image.tar

# Kueue's visibility server needs API aggregation, which a test cluster may lack.
cat >kustomization.yaml <<YAML
resources: [config/default]
patches:
  - target: {kind: APIService}
    patch: '{\$patch: delete, apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: any}}'
  - target: {kind: Deployment}
    patch: |-
      - {op: replace, path: /spec/template/spec/containers/0/image, value: "$image"}
      - {op: add, path: /spec/template/spec/containers/0/imagePullPolicy, value: Never}
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --feature-gates=VisibilityOnDemand=false}
YAML
kubectl kustomize . >kueue.yaml
echo "$version" >built
