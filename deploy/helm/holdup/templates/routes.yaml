{{- if .Values.ingress.enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "holdup.metadata" . | nindent 2 }}
  annotations: {{- toYaml .Values.ingress.annotations | nindent 4 }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecretName }}
  tls:
    - { hosts: [{{ include "holdup.host" $ }}], secretName: {{ quote . }} }
  {{- end }}
  rules:
    - host: {{ include "holdup.host" . }}
      http:
        paths:
          - path: {{ include "holdup.path" . }}
            pathType: Prefix
            backend:
              service: { name: {{ include "holdup.name" . }}, port: { name: http } }
{{- end }}
{{- if .Values.httpRoute.enabled }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {{- include "holdup.metadata" . | nindent 2 }}
spec:
  parentRefs: {{- toYaml .Values.httpRoute.parentRefs | nindent 4 }}
  hostnames: [{{ include "holdup.host" . }}]
  rules:
    - matches:
        - path: { type: PathPrefix, value: {{ include "holdup.path" . }} }
      # A gateway's default limit would cut the stream.
      timeouts: { request: 0s }
      backendRefs:
        - { name: {{ include "holdup.name" . }}, port: 80 }
{{- end }}
