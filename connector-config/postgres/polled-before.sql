BEGIN;

-- A table as a polling publisher has it. If yours exists, leave this statement out.
CREATE TABLE outbox_event (
    id             uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    aggregate_type varchar(255) NOT NULL,
    aggregate_id   varchar(255) NOT NULL,
    event_type     varchar(255) NOT NULL,
    payload        jsonb NOT NULL,
    created_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
    published_at   timestamptz
);

CREATE PUBLICATION outbox_event FOR TABLE outbox_event;
GRANT SELECT ON outbox_event TO outbox_connector;

COMMIT;

-- The slot holds back WAL until the connector reads it.
SELECT pg_create_logical_replication_slot('outbox_event', 'pgoutput');
