---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: manager
rules:
- apiGroups:
  - ""
  resources:
  - events
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - limitranges
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - serviceaccounts
  verbs:
  - create
  - delete
  - get
  - list
  - watch
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - create
  - delete
  - get
  - list
  - watch
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - kueue.x-k8s.io
  resources:
  - workloads
  verbs:
  - list
- apiGroups:
  - mining.paydirt.dev
  resources:
  - miningjobs
  - miningresults
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - mining.paydirt.dev
  resources:
  - miningjobs/finalizers
  - miningschedules/finalizers
  verbs:
  - update
- apiGroups:
  - mining.paydirt.dev
  resources:
  - miningjobs/status
  - miningschedules/status
  verbs:
  - patch
- apiGroups:
  - mining.paydirt.dev
  resources:
  - miningresults/status
  verbs:
  - get
  - patch
- apiGroups:
  - mining.paydirt.dev
  resources:
  - miningschedules
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
  - roles
  verbs:
  - create
  - delete
  - get
  - list
  - watch
