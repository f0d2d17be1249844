# The OHIF release that the tests use, less the two files of it that name outside hosts.
FROM node:22-alpine AS ohif
WORKDIR /ohif
RUN tar xzf "$(npm pack --silent @ohif/app@3.13.2)" && : >package/dist/init-service-worker.js

FROM nginxinc/nginx-unprivileged:1.28-alpine
COPY --from=ohif /ohif/package/dist /usr/share/nginx/ohif
COPY app-config.js /usr/share/nginx/ohif/
COPY nginx.conf /etc/nginx/conf.d/default.conf
