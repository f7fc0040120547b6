{{- if .Values.admissionPolicy.install }}
{{- range list "references" "marks" }}
---
{{ include "paydirt.shared" (list $ (printf "files/admission/%s_policy.yaml" .) dict) }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ include "paydirt.prefix" $ }}-{{ . }}
  labels: {{- include "paydirt.labels" $ | nindent 4 }}
spec:
  policyName: {{ include "paydirt.prefix" $ }}-{{ . }}
  validationActions: [Deny]
{{- end }}
{{- end }}
