FROM node:20-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && npm pack --pack-destination /tmp

FROM node:20-bookworm-slim
COPY --from=build /tmp/valueloop-*.tgz /tmp/
RUN npm install --global /tmp/valueloop-*.tgz && install -d -o node /data
USER node
ENV VALUELOOP_DATA=/data
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD node -e "fetch('http://127.0.0.1:3000/api/health').then((reply) => process.exit(reply.ok ? 0 : 1))"
ENTRYPOINT ["valueloop"]
CMD ["start", "--host", "0.0.0.0"]
