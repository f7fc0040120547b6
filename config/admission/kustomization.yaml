apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - references_policy.yaml
  - marks_policy.yaml
  - bindings.yaml
