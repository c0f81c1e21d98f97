-- The connector's role. It cannot log in until it has a password: \password outbox_connector
CREATE ROLE outbox_connector LOGIN REPLICATION;
