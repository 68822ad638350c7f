{{/* A map as KEY=VALUE,KEY=VALUE. */}}
{{- define "holdup.pairs" -}}
{{- $pairs := list }}
{{- range $key, $value := . }}{{ $pairs = append $pairs (printf "%s=%s" $key $value) }}{{ end }}
{{- join "," $pairs }}
{{- end -}}

{{- define "holdup.env" -}}
{{- $auth := .Values.auth }}
{{- $fleet := .Values.fleet }}
{{- $settings := dict
  "HOST" (ternary "0.0.0.0" "127.0.0.1" (not (empty (include "holdup.exposed" .))))
  "PORT" "3000"
  "METRICS_HOST" (ternary "0.0.0.0" "127.0.0.1" (not (empty (include "holdup.hasMetrics" .))))
  "METRICS_PORT" "9464"
  "DATA_DIR" "/data"
  "PUBLIC_URL" .Values.publicUrl
  "CLUSTER_NAME" .Values.clusterName
  "AUTH" $auth.mode
  "ALLOW_ANYONE_WITHOUT_SIGN_IN" (and (eq $auth.mode "local") $auth.allowAnyoneWithoutSignIn)
  "USER_PREFIX" $auth.userPrefix
  "GROUP_PREFIX" $auth.groupPrefix
  "OIDC_ISSUER" $auth.oidc.issuer
  "OIDC_CLIENT_ID" $auth.oidc.clientId
  "OIDC_EXTRA" (include "holdup.pairs" $auth.oidc.extra)
  "REMOTE" (include "holdup.pairs" .Values.remotes)
  "PROXY_USER_HEADER" $auth.proxy.userHeader
  "PROXY_GROUPS_HEADER" $auth.proxy.groupsHeader
  "TRUSTED_PROXY" (join "," $auth.trustedProxies)
  "EMBED_ORIGIN" (join "," .Values.embedOrigins)
}}
{{- if $fleet.kubeconfigSecret }}
{{- $settings = merge $settings (dict "KUBECONFIG" "/etc/holdup/kubeconfig" "CONTEXT" (join "," $fleet.contexts) "ALL_CONTEXTS" (empty $fleet.contexts)) }}
{{- end }}
{{- range $name, $value := $settings }}
{{- if $value }}
- { name: HOLDUP_{{ $name }}, value: {{ $value | quote }} }
{{- end }}
{{- end }}
{{- with $auth.oidc.secretName }}
- name: HOLDUP_OIDC_CLIENT_SECRET
  valueFrom: { secretKeyRef: { name: {{ quote . }}, key: clientSecret } }
{{- end }}
{{- with .Values.store.postgres.secretName }}
- name: HOLDUP_DATABASE_URL
  valueFrom: { secretKeyRef: { name: {{ quote . }}, key: {{ quote $.Values.store.postgres.secretKey }} } }
{{- end }}
{{- with .Values.notifications.secretName }}
- name: HOLDUP_NOTIFY_URL
  valueFrom: { secretKeyRef: { name: {{ quote . }}, key: {{ quote $.Values.notifications.secretKey }} } }
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end -}}
