# Installs Holdup with Flux, from the chart in a copy of this repository. Change every example.com.
apiVersion: v1
kind: Namespace
metadata:
  name: holdup
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: holdup
  namespace: holdup
spec:
  interval: 1h
  url: https://git.example.com/platform/holdup
  ref:
    branch: main
  ignore: |
    /*
    !/deploy/
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: holdup
  namespace: holdup
spec:
  interval: 1h
  chart:
    spec:
      chart: ./deploy/helm/holdup
      sourceRef:
        kind: GitRepository
        name: holdup
  values:
    image:
      repository: images.example.com/flux-holdup
    clusterName: production
    publicUrl: https://holdup.example.com
    auth:
      mode: oidc
      userPrefix: 'oidc:'
      groupPrefix: 'oidc:'
      oidc:
        issuer: https://id.example.com
        clientId: holdup
        secretName: holdup-oidc
    ingress:
      enabled: true
      tlsSecretName: holdup-tls
    rbac:
      extraKinds:
        - apiGroups: [aws.upbound.io, s3.aws.upbound.io]
          resources: [providerconfigs, buckets]
