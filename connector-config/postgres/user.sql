-- Run this in each database that has an outbox. Running it again changes nothing.

-- The connector's role. It cannot log in until it has a password: \password outbox_connector
DO $$
BEGIN
    IF to_regrole('outbox_connector') IS NOT NULL THEN
        RETURN;
    ELSIF to_regrole('rds_replication') IS NULL THEN
        CREATE ROLE outbox_connector LOGIN REPLICATION;
    ELSE
        -- RDS and Aurora let nobody give the attribute REPLICATION, and have this role in its place.
        CREATE ROLE outbox_connector LOGIN IN ROLE rds_replication;
    END IF;
END
$$;

-- Each connector calls one of the next two functions when it connects (database.initial.statements).
CREATE SCHEMA IF NOT EXISTS outbox_slots;
GRANT USAGE ON SCHEMA outbox_slots TO outbox_connector;

-- Debezium would replace a missing slot with a new one, and so skip the events in between. On a slot
-- that the server has given up, it would retry for ever. 28000 is an error on which it fails its task.
CREATE OR REPLACE FUNCTION outbox_slots.require_slot(slot text) RETURNS void
LANGUAGE plpgsql
AS $$
DECLARE
    status text;
BEGIN
    SELECT wal_status INTO status FROM pg_catalog.pg_replication_slots
    WHERE slot_name = slot AND database = current_database();
    IF NOT FOUND THEN
        RAISE 'The outbox''s replication slot "%" does not exist in this database', slot USING ERRCODE = '28000';
    ELSIF status = 'lost' THEN
        RAISE 'The outbox''s replication slot "%" is lost: the server gave it up', slot USING ERRCODE = '28000';
    END IF;
END
$$;

-- Without offsets, Debezium takes pg_current_wal_lsn() as its position and may store that before it
-- has read what the slot holds. This makes it get the slot's position instead, in this session only.
CREATE OR REPLACE FUNCTION outbox_slots.start_at_slot(slot text) RETURNS void
LANGUAGE sql
AS $$
    SELECT outbox_slots.require_slot(slot);
    SELECT set_config('outbox.slot', slot, false);
    SELECT set_config('search_path', 'outbox_slots, pg_catalog, ' || current_setting('search_path'), false);
$$;

CREATE OR REPLACE FUNCTION outbox_slots.pg_current_wal_lsn() RETURNS pg_lsn
LANGUAGE sql
RETURN (SELECT confirmed_flush_lsn FROM pg_catalog.pg_replication_slots
        WHERE slot_name = current_setting('outbox.slot'));

-- What Debezium asks a standby.
CREATE OR REPLACE FUNCTION outbox_slots.pg_last_wal_receive_lsn() RETURNS pg_lsn
LANGUAGE sql
RETURN outbox_slots.pg_current_wal_lsn();

GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA outbox_slots TO outbox_connector;
