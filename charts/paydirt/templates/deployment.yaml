{{- if and (gt (int .Values.replicaCount) 1) (not .Values.leaderElection) }}
{{- fail "replicaCount above 1 needs leaderElection" }}
{{- end }}
{{- if and .Values.metrics.alerts.install (not .Values.leaderElection) }}
{{- fail "metrics.alerts needs leaderElection, by which it tells that the operator is at work" }}
{{- end -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "paydirt.prefix" . }}-manager
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "paydirt.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicaCount }}
  {{- if not .Values.leaderElection }}
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  {{- end }}
  selector:
    matchLabels: {{- include "paydirt.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (include "paydirt.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "paydirt.prefix" . }}-manager
      {{- with .Values.imagePullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field, $value := pick .Values "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- with $value }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: manager
          image: {{ include "paydirt.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            {{- if .Values.leaderElection }}
            - --leader-elect
            - --leader-election-id={{ include "paydirt.lease" . }}
            {{- end }}
            {{- if .Values.metrics.enabled }}
            - --metrics-bind-address=:8443
            {{- end }}
            - --log-level={{ .Values.logLevel }}
            {{- with .Values.watchNamespaces }}
            - --watch-namespaces={{ join "," . }}
            {{- end }}
            - --miner-image=$(MINER_IMAGE)
            - --miner-image-pull-policy={{ .Values.image.pullPolicy }}
            {{- with .Values.miner.imagePullSecrets }}
            - --miner-image-pull-secrets={{ join "," . }}
            {{- end }}
            {{- with .Values.miner.resources }}
            - {{ printf "--miner-resources=%s" (toJson .) | quote }}
            {{- end }}
            {{- with .Values.miner.proxy }}
            {{- range $name, $value := dict "HTTP_PROXY" .http "HTTPS_PROXY" .https "NO_PROXY" .noProxy }}
            {{- with $value }}
            - {{ printf "--miner-env=%s=%s" $name . | quote }}
            {{- end }}
            {{- end }}
            {{- end }}
            {{- range $name, $value := .Values.miner.env }}
            - {{ printf "--miner-env=%s=%s" $name $value | quote }}
            {{- end }}
          env:
            - {name: MINER_IMAGE, value: {{ include "paydirt.image" . | quote }}}
            - name: GOMEMLIMIT
              valueFrom:
                resourceFieldRef: {resource: limits.memory, divisor: "1"}
          ports:
            {{- if .Values.metrics.enabled }}
            - {name: metrics, containerPort: 8443}
            {{- end }}
            - {name: probes, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 2
            timeoutSeconds: 5
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
