package dev.outboxrouter;

import org.apache.kafka.connect.connector.ConnectRecord;

/**
 * The router for a MongoDB collection. It takes the options of Debezium's {@code MongoEventRouter}.
 *
 * @param <R> the type of record
 */
public final class MongoOutboxRouter<R extends ConnectRecord<R>> extends OutboxRouter<R> {
  public MongoOutboxRouter() {
    super(true);
  }
}
