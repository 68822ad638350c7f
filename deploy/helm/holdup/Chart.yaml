apiVersion: v2
name: holdup
description: Shows what each Flux object is waiting for, down to the root cause
type: application
version: 0.1.0
appVersion: 0.1.0
keywords: [flux, gitops, dashboard]
annotations:
  licenses: Apache-2.0
