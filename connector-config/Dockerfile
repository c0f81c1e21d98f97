# After `make release`, from the project's root:
#   docker build --file connector-config/Dockerfile --tag outbox-connect dist
# Debezium 3.6 loses rows on a restart: see docs/installing.md before you choose another version.
ARG DEBEZIUM_VERSION=3.7
FROM quay.io/debezium/connect:${DEBEZIUM_VERSION}

# The worker's user must own the folder: with ENABLE_OTEL=true the image links jars into it.
COPY --chown=kafka:kafka outbox-router.jar outbox-router.jar.sha256 /kafka/connect/outbox-router/

# Refuses a jar from `make jar`, whose library suits only the machine that built it.
RUN cd /kafka/connect/outbox-router && sha256sum --check outbox-router.jar.sha256
