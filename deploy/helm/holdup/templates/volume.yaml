{{- if and (include "holdup.hasVolume" .) (not .Values.store.volume.existingClaim) }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "holdup.metadata" . | nindent 2 }}
  annotations:
    # It holds links and history, which an uninstall should not take with it.
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.store.volume.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: { storage: {{ quote .Values.store.volume.size }} }
{{- end }}
