{{- $metrics := .Values.metrics }}
{{- if $metrics.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "holdup.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "holdup.labels" . | fromYaml) $metrics.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "holdup.selector" . | nindent 6 }}
  endpoints:
    - { port: metrics, path: /metrics }
{{- end }}
{{- if $metrics.rules.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "holdup.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "holdup.labels" . | fromYaml) $metrics.rules.labels | toYaml | nindent 4 }}
spec: {{- .Files.Get "files/rules.yaml" | nindent 2 }}
{{- end }}
