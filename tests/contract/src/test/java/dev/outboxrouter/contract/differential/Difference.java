package dev.outboxrouter.contract.differential;

/** The ways in which we may differ from Debezium, each with its row in docs/migrating.md. */
enum Difference {
  KEPT_NULL("Null members"),
  KEPT_EMPTY_ARRAY("Empty arrays"),
  WIDENED_NUMBERS("Mixed number types"),
  FIELD_ORDER("Field order"),
  DEEP_MERGE("Nested elements that differ"),
  NULL_ELEMENT("Null among differing objects"),
  UNTYPED_ARRAY("Arrays without a type"),
  TOP_LEVEL_ARRAY("Top-level arrays"),
  LEADING_SPACE("Leading space"),
  TRAILING_TEXT("Trailing text"),
  SCHEMALESS("No schema fits"),
  INEXACT_NUMBER("Inexact numbers"),
  RENAMED_KEY("Renamed keys"),
  KEY_COLLISION("Colliding keys"),
  COLUMN_SPELLING("Column spelling"),
  NULL_WITH_DEFAULT("NULL with a default"),
  TIME_TYPE("Time types"),
  TIME_OUT_OF_RANGE("Times out of range"),
  TIME_AHEAD("Times ahead"),
  VARIABLE_DECIMAL("Variable-scale decimals"),
  KEY_UPDATE("Updates of the primary key"),
  PARTITION_TYPE("Partition types"),
  NEGATIVE_PARTITION("Negative partitions"),
  VERSION_TYPE("Schema version types"),
  ROUTE_TYPE("Route types"),
  EMPTY_BINARY("Empty binary payloads"),
  UNAVAILABLE_PAYLOAD("Unavailable payloads"),
  STALE_SCHEMA("Envelope schemas"),
  TRUNCATE("TRUNCATE"),
  FATAL_UPDATE("Fatal updates"),
  OLD_OPTION_NAME("The older missing-column option");

  final String row;

  Difference(String row) {
    this.row = row;
  }
}
