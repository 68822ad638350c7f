image:
  # Build it from the Dockerfile, and push it where the cluster can pull it.
  repository: flux-holdup
  # The chart's appVersion unless set.
  tag: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

# More than one needs store.postgres.
replicas: 1

# Where people reach Holdup. A path makes it a sub-path. Needed for sign-in, links, an Ingress and an HTTPRoute.
publicUrl: ''

# What to call the cluster in pages, URLs and alerts.
clusterName: ''

# To watch several clusters: a Secret with a kubeconfig under the key `kubeconfig`, and its contexts (all when empty).
fleet:
  kubeconfigSecret: ''
  contexts: []

# Clusters that Flux reaches through a kubeConfig: the context in fleet.kubeconfigSecret for each such Secret.
# flux-system/staging-kubeconfig: staging
remotes: {}

auth:
  # local listens on loopback alone, for kubectl port-forward. Otherwise oidc or proxy.
  mode: local
  # In local mode: let whoever reaches the Service see all that Holdup can read.
  allowAnyoneWithoutSignIn: false
  userPrefix: ''
  groupPrefix: ''
  oidc:
    issuer: ''
    clientId: ''
    # A Secret with the key `clientSecret`. None for a public client.
    secretName: ''
    # Claims to send as `extra` in access reviews, by key. Azure RBAC needs { oid: oid }.
    extra: {}
  proxy:
    userHeader: ''
    groupsHeader: ''
  # Addresses or ranges whose identity headers and X-Forwarded-For are believed.
  trustedProxies: []

# Origins whose pages may frame the embed.
embedOrigins: []

store:
  postgres:
    # A Secret that holds the URL. With it, no volume is used.
    secretName: ''
    secretKey: url
  volume:
    # Without it, links and history end with the Pod.
    enabled: true
    size: 1Gi
    storageClass: ''
    existingClaim: ''

notifications:
  # A Secret that holds a webhook's URL, as the Secret of a Flux Provider does.
  secretName: ''
  secretKey: address

rbac:
  create: true
  # Custom resources that Flux health-checks, to be read as well. Holdup names the rule when it misses one.
  # - apiGroups: [aws.upbound.io, s3.aws.upbound.io]
  #   resources: [providerconfigs, buckets]
  extraKinds: []

serviceAccount:
  create: true
  name: ''
  annotations: {}

ingress:
  enabled: false
  className: ''
  annotations: {}
  tlsSecretName: ''

httpRoute:
  enabled: false
  parentRefs: []

metrics:
  # Serves /metrics on port 9464. It names every cause, and has no sign-in.
  enabled: false
  serviceMonitor:
    enabled: false
    labels: {}
  rules:
    enabled: false
    labels: {}

networkPolicy:
  enabled: false
  # The peers that may reach each port. With none, nobody may.
  dashboardFrom: []
  metricsFrom: []
  # Egress is open unless rules are given. Holdup needs DNS, the API servers, the OIDC provider, PostgreSQL and the webhooks.
  egress: []

resources:
  requests: { cpu: 100m, memory: 256Mi }
  limits: { memory: 512Mi }

# Any other setting, as its variable: [{ name: HOLDUP_HISTORY_DAYS, value: '14' }]
extraEnv: []
extraContainers: []
extraVolumes: []
extraVolumeMounts: []
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
