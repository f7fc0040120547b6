version: "2"

run:
  build-tags: [data, integration, e2e, kueue, flux]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocritic
    - intrange
    - makezero
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - predeclared
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
    - depguard
  settings:
    depguard:
      rules:
        library:
          files: ["**/miner/**"]
          deny:
            - {pkg: k8s.io, desc: the library imports nothing of Kubernetes}
            - {pkg: sigs.k8s.io, desc: the library imports nothing of Kubernetes}
            - {pkg: paydirt.dev/paydirt/api, desc: the library imports nothing of Kubernetes}
    govet:
      enable: [nilness, unusedwrite]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,*testing.B,testing.TB"}]
        - name: context-keys-type
        - name: dot-imports
        - name: error-return
        - name: exported
          arguments: [disableStutteringCheck, disableChecksOnConstants]
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
        - name: var-naming
          arguments: [[], [], [{skipPackageNameChecks: true}]]
  exclusions:
    generated: strict
    presets: [std-error-handling]
    rules:
      # Kubebuilder registers kinds and metrics in init.
      - path: ^(api|controllers|cmd/manager)/
        linters: [gochecknoinits]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [paydirt.dev/paydirt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
