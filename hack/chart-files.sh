#!/usr/bin/env bash
# Copies into the chart the objects that it shares with config/, so that each
# is written once. A chart cannot read files outside its own folder.
set -euo pipefail

files=charts/paydirt/files
rm -rf "$files"
mkdir -p "$files"/{crd,rbac,admission,prometheus}
cp config/crd/bases/*.yaml "$files/crd"
cp config/rbac/*role.yaml "$files/rbac"
cp config/admission/*policy.yaml "$files/admission"
cp config/prometheus/{alerts,monitor}.yaml "$files/prometheus"
