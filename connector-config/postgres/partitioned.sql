BEGIN;

-- One partition a day. Dropping a partition leaves no dead rows and writes almost no WAL.
CREATE TABLE outbox_log (
    id            uuid NOT NULL DEFAULT gen_random_uuid(),
    aggregatetype varchar(255) NOT NULL,
    aggregateid   varchar(255) NOT NULL,
    type          varchar(255) NOT NULL,
    payload       jsonb NOT NULL,
    occurred_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    seq           bigint GENERATED ALWAYS AS IDENTITY,
    PRIMARY KEY (id, occurred_at)
) PARTITION BY RANGE (occurred_at);

-- Takes the rows that have no partition, so that a missed rotation fails no business transaction.
CREATE TABLE outbox_log_overflow PARTITION OF outbox_log DEFAULT;

-- Call it daily. It creates the partitions of the next week and drops those older than a week.
CREATE PROCEDURE rotate_outbox_log(as_of timestamptz DEFAULT now())
LANGUAGE plpgsql
SET timezone = 'UTC'
-- Inserts queue behind a waiting rotation, so it gives up early. The next call catches up.
SET lock_timeout = '2s'
AS $$
DECLARE
    today CONSTANT date := as_of;
    day date;
    expired regclass;
BEGIN
    FOR ahead IN 0..7 LOOP
        day := today + ahead;
        CONTINUE WHEN EXISTS (SELECT FROM outbox_log_overflow WHERE occurred_at::date = day);
        EXECUTE format(
            'CREATE TABLE IF NOT EXISTS %I PARTITION OF outbox_log FOR VALUES FROM (%L) TO (%L)',
            'outbox_log_' || to_char(day, 'YYYYMMDD'), day, day + 1);
    END LOOP;

    FOR expired IN
        SELECT inhrelid FROM pg_inherits
        WHERE inhparent = 'outbox_log'::regclass
          AND substring(inhrelid::regclass::text FROM '\d{8}$')::date < today - 7
    LOOP
        EXECUTE format('DROP TABLE %s', expired);
    END LOOP;
    DELETE FROM outbox_log_overflow WHERE occurred_at < today - 7;
END
$$;
CALL rotate_outbox_log();

-- Changes carry the name of the root table, whichever partition holds the row.
CREATE PUBLICATION outbox_log FOR TABLE outbox_log WITH (publish_via_partition_root = true);
GRANT SELECT ON outbox_log TO outbox_connector;

COMMIT;

-- From here on no event is missed. The slot holds back WAL until the connector reads it.
SELECT pg_create_logical_replication_slot('outbox_log', 'pgoutput');
