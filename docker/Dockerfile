# Build from the repository's root: docs/deployment.md has the commands.

# cpu or cuda
ARG VARIANT=cpu

FROM eclipse-temurin:25-jdk-noble AS build
ARG VARIANT
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    if [ "$VARIANT" = cuda ]; then export SONOTRIAGE_CUDA=1; fi && .ci/release

FROM eclipse-temurin:25-jre-noble AS cpu

FROM nvidia/cuda:12.9.1-cudnn-runtime-ubuntu24.04 AS cuda
ENV JAVA_HOME=/opt/java/openjdk
COPY --from=cpu $JAVA_HOME $JAVA_HOME

FROM ${VARIANT}
LABEL org.opencontainers.image.title="Sonotriage" \
      org.opencontainers.image.description="Breast ultrasound triage for any PACS" \
      org.opencontainers.image.licenses="Apache-2.0"
RUN groupadd --gid 10001 sonotriage && \
    useradd --uid 10001 --gid 10001 --no-create-home --home-dir /tmp sonotriage && \
    install --directory --owner 10001 --group 10001 --mode 700 /data && \
    ln --symbolic /opt/sonotriage/sonotriage /usr/local/bin/
COPY --from=build /src/target/release/sonotriage-* /opt/sonotriage/

# It writes to /data, and unpacks native libraries into /tmp. All else may be read-only.
ENV SONOTRIAGE_DATA=/data
VOLUME /data
WORKDIR /opt/sonotriage
USER 10001:10001
EXPOSE 11112 8080
ENTRYPOINT ["/opt/sonotriage/sonotriage"]
CMD ["serve"]
