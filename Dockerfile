FROM node:22-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build -- node web && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:22-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o node -g node /data
USER node
ENV NODE_ENV=production PORT=8080 FORMWORK_DATA_DIR=/data
# Without this, glibc keeps the memory of large requests after they have ended.
ENV MALLOC_MMAP_THRESHOLD_=1048576
EXPOSE 8080
# Not through npm, so that SIGTERM reaches the server.
CMD ["node", "dist/node/cli.js", "serve", "--host", "0.0.0.0"]
