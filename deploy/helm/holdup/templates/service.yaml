{{- if or (include "holdup.exposed" .) (include "holdup.hasMetrics" .) }}
apiVersion: v1
kind: Service
metadata: {{- include "holdup.metadata" . | nindent 2 }}
spec:
  selector: {{- include "holdup.selector" . | nindent 4 }}
  ports:
    {{- if include "holdup.exposed" . }}
    - { name: http, port: 80, targetPort: http }
    {{- end }}
    {{- if include "holdup.hasMetrics" . }}
    - { name: metrics, port: 9464, targetPort: metrics }
    {{- end }}
{{- end }}
