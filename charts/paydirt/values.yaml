# The image of both the operator and the miner pods. "make image" builds it.
image:
  repository: localhost/paydirt
  # Empty means the chart's appVersion.
  tag: ""
  # Such as sha256:0123..., to pin the image.
  digest: ""
  pullPolicy: IfNotPresent
# Names of Secrets in the release's namespace.
imagePullSecrets: []

# The namespaces to serve. Empty means all. With a list, the operator has no rights in the others.
watchNamespaces: []

miner:
  # Default requests and limits, in place of the operator's own: 250m and 512Mi, limited to 2 and 2Gi.
  resources: {}
  # Names of Secrets in each job's namespace.
  imagePullSecrets: []
  # For sources and outputs. Every job's author can read these, so leave out passwords.
  proxy:
    http: ""
    https: ""
    noProxy: ""
  # Further variables, by name. Authors can read these too.
  env: {}

# The operator's pods. One works at a time, and the others stand by.
replicaCount: 1
leaderElection: true
logLevel: info
resources:
  requests: {cpu: 50m, memory: 128Mi}
  limits: {memory: 512Mi}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
podLabels: {}
podAnnotations: {}

crds:
  # Only one release in a cluster may install them. Uninstalling keeps them, and so all results.
  install: true
admissionPolicy:
  # Keeps authors from gaining, through a miner pod, rights that they lack, and from forging a schedule's jobs.
  install: true
userRoles:
  # A viewer and an editor ClusterRole, which also extend the built-in view, edit and admin.
  install: true

metrics:
  # Served over HTTPS to those who are bound to the metrics-reader ClusterRole.
  enabled: true
  # These two need the Prometheus operator. The labels are for its selectors.
  serviceMonitor:
    install: false
    labels: {}
  alerts:
    install: false
    labels: {}
