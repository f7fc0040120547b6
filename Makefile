SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help

VERSION ?= $(shell sed -n 's/^version: //p' charts/paydirt/Chart.yaml)
IMG ?= localhost/paydirt:$(VERSION)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
export VERSION IMG

# Each set of build flags compiles Kubernetes' libraries anew, which takes
# minutes. So tools, checks, tests and the Dockerfile all use this one.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath
export GO_LDFLAGS := -s -w -X paydirt.dev/paydirt/internal/version.version=$(VERSION)

# Tests reach only servers that they start.
export AWS_EC2_METADATA_DISABLED := true

CONTROLLER_GEN_VERSION := v0.23.0
CONTROLLER_GEN := bin/$(CONTROLLER_GEN_VERSION)/controller-gen

.PHONY: help
help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-18s%s\n", $$1, $$2}' Makefile

# Building

.PHONY: build
build: ## Build paydirt, kubectl-paydirt and manager into bin/.
	go build -ldflags '$(GO_LDFLAGS)' -o bin/ ./cmd/...
	ln -sf kubectl-paydirt bin/kubectl_complete-paydirt

.PHONY: image
image: ## Build the image IMG into dist/image.tar.
	hack/image.sh Dockerfile $(IMG) dist/image.tar

.PHONY: dist
dist: image ## Build a release for PLATFORMS into dist/.
	hack/dist.sh $(PLATFORMS)

.PHONY: generate
generate: $(CONTROLLER_GEN) ## Regenerate code, CRDs, RBAC, the chart's copies of them, and reference docs.
	$(CONTROLLER_GEN) object crd rbac:roleName=manager paths=./api/... paths=./controllers/... \
		output:crd:artifacts:config=config/crd/bases output:rbac:artifacts:config=config/rbac
	hack/chart-files.sh
	go generate ./...

$(CONTROLLER_GEN):
	GOBIN=$(abspath $(@D)) go install sigs.k8s.io/controller-tools/cmd/controller-gen@$(CONTROLLER_GEN_VERSION)

# Checks

# The linter's cache has the paths of the checkout that filled it. In any other checkout it would
# miss the comments that exempt a line or a generated file.
.PHONY: lint
lint: ## Run golangci-lint and shellcheck.
	GOLANGCI_LINT_CACHE=$(abspath bin/lint-cache) golangci-lint run
	shellcheck .ci/run hack/*.sh

.PHONY: vet
vet: ## Run go vet.
	go vet -tags data,integration,e2e,kueue,flux ./...

.PHONY: check-generated
check-generated: ## Fail if "make generate" changes a file.
	@sums() { git ls-files -z --cached --others --exclude-standard | xargs -0 cksum; }; \
	before=$$(sums); \
	$(MAKE) --no-print-directory generate; \
	diff <(echo "$$before") <(sums) || { echo "These generated files were out of date."; exit 1; }

# Tests

# "make vet" covers what go test would vet, which is not free on a cold cache.
GO_TEST := go test -vet=off $(TESTFLAGS)

# The race detector needs a C compiler, and compiles every library anew. So "make test" leaves it out
# for the packages whose tests import Kubernetes, a cloud's SDK or the PostgreSQL driver.
SLOW_TO_RACE := ./controllers/... ./internal/pod/... ./miner/output ./miner/source/... ./miner/internal/bucket ./miner/internal/pg
RACE ?= $$(go list ./miner/... | grep -vxFf <(go list $(SLOW_TO_RACE)))
RACE_FLAG = $(if $(shell command -v $$(go env CC)),-race,$(warning No C compiler: testing without the race detector))

# $(call tagged,TAG) lists the packages that have tests behind a build tag.
tagged = $(sort $(dir $(shell grep -rlE --include='*_test.go' '^//go:build $(1)\b' .)))

.PHONY: test
test: ## Run the tests that need only Go.
	assets=$$(hack/envtest.sh); \
	export KUBEBUILDER_ASSETS=$$assets; \
	CGO_ENABLED=$(if $(RACE_FLAG),1,0) $(GO_TEST) $(RACE_FLAG) $(RACE); \
	$(GO_TEST) $$(go list ./... | grep -vxFf <(go list $(RACE)))

.PHONY: test-race
test-race: ## Run the controllers, the miner pod, the sources and the output under the race detector.
	assets=$$(hack/envtest.sh); \
	KUBEBUILDER_ASSETS=$$assets CGO_ENABLED=1 $(GO_TEST) -race $(SLOW_TO_RACE)

# Go fuzzes one target at a time, and keeps an input that fails in the package's testdata.
FUZZTIME ?= 2s
FUZZ ?= miner

.PHONY: fuzz
fuzz: ## Run each fuzz target in the folders FUZZ for FUZZTIME.
	grep -rHoE --include='*_test.go' '^func Fuzz\w+' $(FUZZ) | while IFS=': ' read -r file _ target; do \
		go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5x "./$${file%/*}"; \
	done

.PHONY: test-data
test-data: ## Hold the miners against the public data sets in the folder DATA.
	$(if $(DATA),,$(error Set DATA to the folder that holds the data sets))
	DATA=$(abspath $(DATA)) $(GO_TEST) -count 1 -tags data $(call tagged,data)

.PHONY: test-integration
test-integration: ## Test with PostgreSQL, SeaweedFS, Chromium, helm, kubectl and promtool from PATH.
	assets=$$(hack/envtest.sh); \
	KUBEBUILDER_ASSETS=$$assets $(GO_TEST) -count 1 -tags integration $(call tagged,integration)

.PHONY: test-flux
test-flux: ## Build two of Flux's controllers, which takes minutes, and test the GitOps example with them.
	hack/flux.sh bin/flux
	assets=$$(hack/envtest.sh); \
	FLUX=$(abspath bin/flux) KUBEBUILDER_ASSETS=$$assets $(GO_TEST) -count 1 -tags flux -run Flux $(call tagged,flux)

# LOAD is a command that gives the cluster an image archive, and EXEC one that
# runs the tests on the cluster's network.
HELPER_IMG := $(IMG)-e2e-helper
# The commit of the release that the tests upgrade from.
PREVIOUS_RELEASE := c7c9e82
PREVIOUS_IMG := $(IMG)-previous

.PHONY: e2e-build
e2e-build: ## Build what the end-to-end tests install.
	$(MAKE) --no-print-directory dist PLATFORMS=$$(go env GOOS)/$$(go env GOARCH)
	hack/image.sh test/e2e/helper/Dockerfile $(HELPER_IMG) bin/e2e-helper.tar
	hack/previous-release.sh $(PREVIOUS_RELEASE) $(PREVIOUS_IMG) bin/previous

.PHONY: e2e
e2e: e2e-build ## Test on the cluster that KUBECONFIG names; with DATA, on real data too.
	$(if $(LOAD),$(LOAD) dist/image.tar && $(LOAD) bin/e2e-helper.tar && $(LOAD) bin/previous/image.tar)
	$(if $(KUEUE),hack/kueue.sh bin/kueue && $(LOAD) bin/kueue/image.tar)
	$(if $(DATA),,@echo "DATA is not set: leaving out the scenarios on public data sets.")
	HELPER_IMG=$(HELPER_IMG) PREVIOUS_IMG=$(PREVIOUS_IMG) DATA=$(abspath $(DATA)) $(EXEC) \
		$(GO_TEST) -tags e2e,$(if $(DATA),data),$(if $(KUEUE),kueue) -count 1 -parallel 64 -timeout 30m -v ./test/e2e

.PHONY: e2e-local
e2e-local: ## Start a cluster with hack/cluster.sh, run "make e2e" on it, and remove it.
	hack/cluster.sh install
	hack/cluster.sh up
	trap 'hack/cluster.sh down' EXIT; \
	eval "$$(hack/cluster.sh env)"; \
	GO_IMAGE=$$(hack/go-image.sh) $(MAKE) --no-print-directory e2e LOAD='hack/cluster.sh load' EXEC='hack/cluster.sh exec'

.PHONY: e2e-kueue
e2e-kueue: ## Build Kueue, which takes minutes, and test with it on a cluster from hack/cluster.sh.
	$(MAKE) --no-print-directory e2e-local KUEUE=1 TESTFLAGS='-run Kueue'

.PHONY: bench-apply
bench-apply: ## Time a MiningJob from apply to Ready against a bare Job, on a cluster from hack/cluster.sh.
	$(MAKE) --no-print-directory e2e-local TESTFLAGS='-run none -bench ApplyToReady -benchtime 15x'

.PHONY: bench-scale
bench-scale: ## Mine a billion lines, and 100 million in 8 shards, on such a cluster; hack/lake.sh fills the folder LAKE.
	$(if $(LAKE),,$(error Set LAKE to a folder that hack/lake.sh has filled))
	$(MAKE) --no-print-directory e2e-local LAKE=$(abspath $(LAKE)) TESTFLAGS='-run none -bench Lake -benchtime 1x'

ARGS ?= --shapes

.PHONY: bench
bench: ## Time whole processes side by side; ARGS=--help lists the options.
	go build -ldflags '$(GO_LDFLAGS)' -o bin/ ./cmd/paydirt
	go run ./test/bench compare --paydirt bin/paydirt $(ARGS)
