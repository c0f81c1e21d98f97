# PostgreSQL, Kafka and a Connect worker with the router, to try it out: see docs/installing.md.
name: outbox-router

services:
  postgres:
    image: postgres:18
    command: [postgres, -c, wal_level=logical]
    environment:
      POSTGRES_DB: shop
      POSTGRES_PASSWORD: &password ${OUTBOX_POSTGRES_PASSWORD:?choose a password for the database}
    configs:
      - { source: user, target: /docker-entrypoint-initdb.d/1-user.sql }
      - { source: password, target: /docker-entrypoint-initdb.d/2-password.sql }
      - { source: table, target: /docker-entrypoint-initdb.d/3-table.sql }
    healthcheck:
      # Over TCP, which the server opens only after the scripts above have run.
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 2s
      retries: 30

  kafka:
    image: apache/kafka:4.3.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, kafka:9092, --list]
      interval: 5s
      retries: 20

  connect:
    build:
      context: ../dist
      dockerfile: ../connector-config/Dockerfile
    depends_on:
      postgres: { condition: service_healthy }
      kafka: { condition: service_healthy }
    ports:
      - 127.0.0.1:8083:8083
    environment:
      BOOTSTRAP_SERVERS: kafka:9092
      CONFIG_STORAGE_TOPIC: connect-configs
      OFFSET_STORAGE_TOPIC: connect-offsets
      STATUS_STORAGE_TOPIC: connect-statuses
      CONNECT_CONFIG_PROVIDERS: env
      CONNECT_CONFIG_PROVIDERS_ENV_CLASS: org.apache.kafka.common.config.provider.EnvVarConfigProvider
      CONNECT_CONFIG_PROVIDERS_ENV_PARAM_ALLOWLIST_PATTERN: OUTBOX_.*
      OUTBOX_POSTGRES_HOST: postgres
      OUTBOX_POSTGRES_PORT: 5432
      OUTBOX_POSTGRES_DATABASE: shop
      OUTBOX_POSTGRES_PASSWORD: *password

configs:
  user:
    file: postgres/user.sql
  password:
    content: |
      \getenv password POSTGRES_PASSWORD
      ALTER ROLE outbox_connector PASSWORD :'password';
  table:
    file: postgres/default-columns.sql
