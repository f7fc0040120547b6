# Tells kustomize where Paydirt's kinds name a ConfigMap.
nameReference:
  - kind: ConfigMap
    fieldSpecs:
      - {kind: MiningJob, path: spec/dataset/source/configMap/name}
      - {kind: MiningJob, path: spec/dataset/items/source/configMap/name}
      - {kind: MiningJob, path: spec/dataset/lookups/source/configMap/name}
      - {kind: MiningSchedule, path: spec/jobTemplate/spec/dataset/source/configMap/name}
      - {kind: MiningSchedule, path: spec/jobTemplate/spec/dataset/items/source/configMap/name}
      - {kind: MiningSchedule, path: spec/jobTemplate/spec/dataset/lookups/source/configMap/name}
