-- The connector's user. The server prints its password, once.
CREATE USER outbox_connector IDENTIFIED BY RANDOM PASSWORD;
GRANT RELOAD, SHOW DATABASES, REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO outbox_connector;
