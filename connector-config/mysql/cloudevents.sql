-- The payload is a whole CloudEvent in its JSON format.
CREATE TABLE outbox_events (
    id            char(36) NOT NULL PRIMARY KEY,
    aggregatetype varchar(255) NOT NULL,
    aggregateid   varchar(255) NOT NULL,
    type          varchar(255) NOT NULL,
    payload       json NOT NULL,
    created_at    datetime(6) NOT NULL DEFAULT (utc_timestamp(6)),
    -- The order for a snapshot.
    seq           bigint NOT NULL AUTO_INCREMENT UNIQUE
) CHARACTER SET utf8mb4;

GRANT SELECT ON outbox_events TO outbox_connector;
