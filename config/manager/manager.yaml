apiVersion: apps/v1
kind: Deployment
metadata:
  name: manager
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: paydirt
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: paydirt
        app.kubernetes.io/component: operator
    spec:
      serviceAccountName: manager
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: manager
          image: paydirt
          imagePullPolicy: IfNotPresent
          args:
            - --leader-elect
            - --leader-election-id=paydirt.mining.paydirt.dev
            - --metrics-bind-address=:8443
            - --log-level=info
            - --miner-image=$(MINER_IMAGE)
            - --miner-image-pull-policy=IfNotPresent
          env:
            # The overlay in ../default keeps this equal to the image above.
            - {name: MINER_IMAGE, value: paydirt}
            - name: GOMEMLIMIT
              valueFrom:
                resourceFieldRef: {resource: limits.memory, divisor: "1"}
          ports:
            - {name: metrics, containerPort: 8443}
            - {name: probes, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            requests: {cpu: 50m, memory: 128Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
