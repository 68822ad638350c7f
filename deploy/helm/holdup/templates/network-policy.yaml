{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "holdup.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "holdup.selector" . | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  ingress:
    {{- range $port, $peers := dict "http" $policy.dashboardFrom "metrics" $policy.metricsFrom }}
    {{- if $peers }}
    - ports: [{ port: {{ $port }} }]
      from: {{- toYaml $peers | nindent 8 }}
    {{- end }}
    {{- end }}
  {{- with $policy.egress }}
  egress: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
