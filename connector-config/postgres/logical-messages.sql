BEGIN;

-- Writes an event straight to the WAL, as part of the calling transaction, and returns its id.
CREATE FUNCTION emit_outbox_event(aggregatetype text, aggregateid text, type text, payload json)
RETURNS uuid
LANGUAGE plpgsql
AS $$
DECLARE
    id CONSTANT uuid := gen_random_uuid();
BEGIN
    PERFORM pg_logical_emit_message(true, 'outbox', json_build_object(
        'id', id,
        'aggregatetype', aggregatetype,
        'aggregateid', aggregateid,
        'type', type,
        'payload', payload)::text);
    RETURN id;
END
$$;

-- pgoutput needs a publication even for no table.
CREATE PUBLICATION outbox_messages;

COMMIT;

-- From here on no event is missed. The slot holds back WAL until the connector reads it.
SELECT pg_create_logical_replication_slot('outbox_messages', 'pgoutput');
