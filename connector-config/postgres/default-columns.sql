BEGIN;

-- Debezium's default columns, and the time of the event.
CREATE TABLE outbox (
    id            uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    aggregatetype varchar(255) NOT NULL,
    aggregateid   varchar(255) NOT NULL,
    type          varchar(255) NOT NULL,
    payload       jsonb NOT NULL,
    occurred_at   timestamptz NOT NULL DEFAULT now()
);

CREATE PUBLICATION outbox FOR TABLE outbox;
GRANT SELECT ON outbox TO outbox_connector;

COMMIT;

-- From here on no event is missed. The slot holds back WAL until the connector reads it.
SELECT pg_create_logical_replication_slot('outbox', 'pgoutput');
