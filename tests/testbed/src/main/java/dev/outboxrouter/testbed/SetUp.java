package dev.outboxrouter.testbed;

import java.io.IOException;

/** The ready-made set-ups in {@code connector-config}, and how an application writes to each. */
public enum SetUp {
  DEFAULT_COLUMNS("postgres/default-columns", "outbox", SetUp.COLUMNS + "occurred_at"),
  POLLED_BEFORE(
      "postgres/polled-before",
      "outbox_event",
      "id, aggregate_type, aggregate_id, event_type, payload, created_at"),
  PARTITIONED("postgres/partitioned", "outbox_log", SetUp.COLUMNS + "occurred_at"),
  LOGICAL_MESSAGES("postgres/logical-messages", null, null),
  BESIDE_CDC("postgres/beside-cdc", "shop_outbox", SetUp.COLUMNS + "occurred_at"),
  CONTRACT_AVRO("postgres/contract-avro", "outbox", SetUp.COLUMNS + "occurred_at"),
  CONTRACT_PROTOBUF("postgres/contract-protobuf", "outbox", SetUp.COLUMNS + "occurred_at"),
  CONTRACT_JSON_SCHEMA("postgres/contract-json-schema", "outbox", SetUp.COLUMNS + "occurred_at"),
  MYSQL_EXPANDED("mysql/cloudevents-expanded", "outbox_events", SetUp.COLUMNS + "created_at"),
  MYSQL_STRUCTURED("mysql/cloudevents-structured", "outbox_events", SetUp.COLUMNS + "created_at"),
  MYSQL_BINARY("mysql/cloudevents-binary", "outbox_events", SetUp.COLUMNS + "created_at");

  private static final String COLUMNS = "id, aggregatetype, aggregateid, type, payload, ";

  /** Null if it has none. */
  public final String table;

  /** Those of the id, the route, the key, the type, the payload and the time. */
  public final String columns;

  private final String file;

  SetUp(String file, String table, String columns) {
    this.file = file;
    this.table = table;
    this.columns = columns;
  }

  public boolean onPostgres() {
    return file.startsWith("postgres/");
  }

  /**
   * These are {@link #DEFAULT_COLUMNS} with another value, and take only payloads that keep a
   * contract.
   */
  public boolean hasContracts() {
    return file.startsWith("postgres/contract-");
  }

  public boolean hasTable() {
    return table != null;
  }

  /** Whether its first start reads the table, so that rows must stay until they are published. */
  public boolean needsItsRows() {
    return this == POLLED_BEFORE || !onPostgres();
  }

  public String ddl() throws IOException {
    String own = hasContracts() ? DEFAULT_COLUMNS.file : file;
    return TestBed.connectorConfigFile((onPostgres() ? own : "mysql/cloudevents") + ".sql");
  }

  public String connectorJson() throws IOException {
    return TestBed.connectorConfigFile(file + ".json");
  }
}
