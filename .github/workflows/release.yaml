# Publishes the image, the chart and the npm package from a tag such as v0.2.0. It needs the secret NPM_TOKEN.
name: release

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - uses: mamba-org/setup-micromamba@v2
      - name: The tag, the package and the chart have one version
        run: |
          version=${GITHUB_REF_NAME#v}
          test "$(npm pkg get version)" = "\"$version\""
          grep -Fx "version: $version" deploy/helm/holdup/Chart.yaml
          grep -Fx "appVersion: $version" deploy/helm/holdup/Chart.yaml
      - run: .ci/run
        env: { CHROMIUM_PATH: /usr/bin/google-chrome }

  image-and-chart:
    needs: test
    runs-on: ubuntu-latest
    permissions: { contents: read, packages: write }
    steps:
      - uses: actions/checkout@v4
      - name: Name the artifacts
        run: |
          echo "OWNER=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}" >> "$GITHUB_ENV"
          echo "VERSION=${GITHUB_REF_NAME#v}" >> "$GITHUB_ENV"
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - uses: docker/build-push-action@v6
        with:
          context: .
          platforms: linux/amd64,linux/arm64
          push: true
          tags: ${{ env.OWNER }}/flux-holdup:${{ env.VERSION }}
          labels: org.opencontainers.image.source=${{ github.server_url }}/${{ github.repository }}
      - uses: azure/setup-helm@v4
      - name: Publish the chart, with that image as its default
        run: |
          sed -i "s|^  repository: flux-holdup$|  repository: $OWNER/flux-holdup|" deploy/helm/holdup/values.yaml
          helm template deploy/helm/holdup | grep -F "$OWNER/flux-holdup:$VERSION"
          helm package deploy/helm/holdup
          helm push "holdup-$VERSION.tgz" "oci://$OWNER/charts"

  package:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, registry-url: 'https://registry.npmjs.org' }
      - run: npm ci --ignore-scripts
      - run: npm run build
      - run: npm publish --ignore-scripts --access public
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
