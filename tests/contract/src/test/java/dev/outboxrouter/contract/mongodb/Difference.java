package dev.outboxrouter.contract.mongodb;

/** The ways in which we may differ from Debezium, each with its row in docs/migrating.md. */
enum Difference {
  IRREGULAR_ARRAY("Irregular arrays"),
  FIELD_ORDER("Order of merged fields"),
  BSON_TIMESTAMP("BSON timestamps"),
  RARE_TYPE("Rare BSON types"),
  EMPTY_KEY("The empty key"),
  LOOKALIKE("Keys that start with `$`"),
  TIME_TYPE("Event times"),
  MISSING_FIELD("No key or no payload"),
  NUMBER_TYPE("Numbers as route, partition or version");

  final String row;

  Difference(String row) {
    this.row = row;
  }
}
