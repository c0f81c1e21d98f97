BEGIN;

-- Stands for the tables whose changes you capture as they are.
CREATE TABLE customers (
    id    bigint PRIMARY KEY,
    email text NOT NULL
);

CREATE TABLE shop_outbox (
    id            uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    aggregatetype varchar(255) NOT NULL,
    aggregateid   varchar(255) NOT NULL,
    type          varchar(255) NOT NULL,
    payload       jsonb NOT NULL,
    occurred_at   timestamptz NOT NULL DEFAULT now(),
    seq           bigint GENERATED ALWAYS AS IDENTITY
);

CREATE PUBLICATION shop_cdc FOR TABLE customers, shop_outbox;
GRANT SELECT ON customers, shop_outbox TO outbox_connector;

COMMIT;

-- From here on no event is missed. The slot holds back WAL until the connector reads it.
SELECT pg_create_logical_replication_slot('shop_cdc', 'pgoutput');
