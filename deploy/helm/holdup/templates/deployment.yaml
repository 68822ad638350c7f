apiVersion: apps/v1
kind: Deployment
metadata: {{- include "holdup.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  {{- if include "holdup.hasVolume" . }}
  # The volume has one writer.
  strategy: { type: Recreate }
  {{- end }}
  selector:
    matchLabels: {{- include "holdup.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (include "holdup.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      annotations: {{- toYaml .Values.podAnnotations | nindent 8 }}
    spec:
      serviceAccountName: {{ include "holdup.serviceAccount" . }}
      # A Service named holdup would set HOLDUP_PORT to a URL.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 10
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      containers:
        - name: holdup
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          env: {{- include "holdup.env" . | trim | nindent 12 }}
          ports:
            - { name: http, containerPort: 3000 }
            - { name: metrics, containerPort: 9464 }
          readinessProbe:
            {{- include "holdup.probe" (dict "root" . "path" "/readyz") | nindent 12 }}
            periodSeconds: 10
          livenessProbe:
            {{- include "holdup.probe" (dict "root" . "path" "/healthz") | nindent 12 }}
            periodSeconds: 30
            failureThreshold: 4
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
            {{- if .Values.fleet.kubeconfigSecret }}
            - { name: kubeconfig, mountPath: /etc/holdup, readOnly: true }
            {{- end }}
            {{- with .Values.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
        {{- with .Values.extraContainers }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      volumes:
        - name: data
          {{- if include "holdup.hasVolume" . }}
          persistentVolumeClaim:
            claimName: {{ .Values.store.volume.existingClaim | default (include "holdup.name" .) | quote }}
          {{- else }}
          emptyDir: {}
          {{- end }}
        - { name: tmp, emptyDir: {} }
        {{- with .Values.fleet.kubeconfigSecret }}
        - { name: kubeconfig, secret: { secretName: {{ quote . }} } }
        {{- end }}
        {{- with .Values.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      nodeSelector: {{- toYaml .Values.nodeSelector | nindent 8 }}
      tolerations: {{- toYaml .Values.tolerations | nindent 8 }}
      affinity: {{- toYaml .Values.affinity | nindent 8 }}
{{- if gt (int .Values.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "holdup.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "holdup.selector" . | nindent 6 }}
{{- end }}
