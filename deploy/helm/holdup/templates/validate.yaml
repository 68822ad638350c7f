{{- $auth := .Values.auth }}
{{- $routed := or .Values.ingress.enabled .Values.httpRoute.enabled }}
{{- if and (gt (int .Values.replicas) 1) (not .Values.store.postgres.secretName) }}
{{- fail "replicas above 1 need store.postgres.secretName: they cannot share SQLite" }}
{{- end }}
{{- if and $routed (not (include "holdup.exposed" .)) }}
{{- fail "an Ingress or HTTPRoute needs auth.mode oidc or proxy, or auth.allowAnyoneWithoutSignIn" }}
{{- end }}
{{- if and (or $routed (eq $auth.mode "oidc")) (not .Values.publicUrl) }}
{{- fail "publicUrl is needed for an Ingress, an HTTPRoute or OIDC" }}
{{- end }}
{{- if and (eq $auth.mode "oidc") (not (and $auth.oidc.issuer $auth.oidc.clientId)) }}
{{- fail "auth.mode oidc needs auth.oidc.issuer and auth.oidc.clientId" }}
{{- end }}
{{- if and (eq $auth.mode "proxy") (not $auth.trustedProxies) }}
{{- fail "auth.mode proxy needs auth.trustedProxies" }}
{{- end }}
{{- if and .Values.httpRoute.enabled (not .Values.httpRoute.parentRefs) }}
{{- fail "httpRoute needs parentRefs" }}
{{- end }}
{{- if and .Values.remotes (not .Values.fleet.kubeconfigSecret) }}
{{- fail "remotes need fleet.kubeconfigSecret, which holds their contexts" }}
{{- end }}
{{- range .Values.rbac.extraKinds }}
{{- if and (or (has "" .apiGroups) (has "*" .apiGroups)) (or (has "secrets" .resources) (has "*" .resources)) }}
{{- fail "rbac.extraKinds would grant Secrets, which Holdup never reads: name the group or the resources" }}
{{- end }}
{{- end }}
