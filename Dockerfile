FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY . .
RUN npm ci --ignore-scripts && npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /src/package.json package.json
COPY --from=build /src/LICENSE LICENSE
COPY --from=build /src/node_modules node_modules
COPY --from=build /src/bin bin
COPY --from=build /src/demo demo
COPY --from=build /src/dist dist
# Holdup writes only here, and to /tmp under a sub-path, so the rest may be read-only.
RUN install -d -o 65532 -g 65532 data
ENV HOLDUP_DATA_DIR=data
USER 65532:65532
EXPOSE 3000 9464
ENTRYPOINT ["node", "bin/holdup.js"]
