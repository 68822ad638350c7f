{{- define "holdup.name" -}}
{{- ternary .Release.Name (printf "%s-holdup" .Release.Name) (contains "holdup" .Release.Name) | trunc 63 | trimSuffix "-" -}}
{{- end -}}

{{- define "holdup.selector" -}}
app.kubernetes.io/name: holdup
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "holdup.labels" -}}
{{ include "holdup.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{- define "holdup.metadata" -}}
name: {{ include "holdup.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels: {{- include "holdup.labels" . | nindent 2 }}
{{- end -}}

{{- define "holdup.serviceAccount" -}}
{{- .Values.serviceAccount.name | default (include "holdup.name" .) -}}
{{- end -}}

{{/* Each of these is empty for no. */}}
{{- define "holdup.exposed" -}}
{{- if or (ne .Values.auth.mode "local") .Values.auth.allowAnyoneWithoutSignIn }}yes{{ end -}}
{{- end -}}

{{- define "holdup.hasMetrics" -}}
{{- if or .Values.metrics.enabled .Values.metrics.serviceMonitor.enabled }}yes{{ end -}}
{{- end -}}

{{- define "holdup.hasVolume" -}}
{{- if and .Values.store.volume.enabled (not .Values.store.postgres.secretName) }}yes{{ end -}}
{{- end -}}

{{- define "holdup.host" -}}
{{- (urlParse .Values.publicUrl).host | splitList ":" | first | quote -}}
{{- end -}}

{{- define "holdup.path" -}}
{{- (urlParse .Values.publicUrl).path | trimSuffix "/" | default "/" | quote -}}
{{- end -}}

{{/* The kubelet cannot reach a port on the Pod's loopback. */}}
{{- define "holdup.probe" -}}
{{- if include "holdup.exposed" .root -}}
httpGet: { path: {{ .path }}, port: http }
{{- else -}}
exec:
  command: [node, -e, "fetch('http://127.0.0.1:' + process.env.HOLDUP_PORT + '{{ .path }}').then((r) => process.exit(r.ok ? 0 : 1))"]
{{- end }}
timeoutSeconds: 5
{{- end -}}
