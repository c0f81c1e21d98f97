package dev.outboxrouter.contract.differential;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What a set of options says, as far as recognising a difference needs it. */
record Options(Map<String, String> byName) {
  static final String NULLS = "table.json.payload.null.behavior";
  static final String EMPTY_ARRAYS = "table.json.payload.empty.array.behavior";

  /** The value of an option that takes one of some words, or "" if it is not set. */
  String word(String option) {
    return byName.getOrDefault(option, "").strip().toLowerCase(Locale.ROOT);
  }

  boolean is(String option, String word) {
    return word(option).equals(word);
  }

  String routeColumn() {
    return byName.getOrDefault("route.by.field", "aggregatetype");
  }

  String payloadColumn() {
    return byName.getOrDefault("table.field.event.payload", "payload");
  }

  Stream<String> timeColumn() {
    return Stream.ofNullable(byName.get("table.field.event.timestamp"));
  }

  /** The version column, which is read only for an envelope. */
  Stream<String> versionColumn() {
    return Stream.ofNullable(hasEnvelope() ? byName.get("table.field.event.schema.version") : null);
  }

  boolean hasEnvelope() {
    return placed("envelope").findAny().isPresent();
  }

  /** The columns placed in any of these places. */
  Stream<String> placed(String... places) {
    return Stream.ofNullable(byName.get("table.fields.additional.placement"))
        .flatMap(list -> Stream.of(list.split(",")))
        .map(placement -> placement.split(":"))
        .filter(parts -> List.of(places).contains(parts[1].strip().toLowerCase(Locale.ROOT)))
        .map(parts -> parts[0].strip());
  }

  Stream<String> columnsRead() {
    Stream<String> always =
        Stream.of(
            byName.getOrDefault("table.field.event.id", "id"),
            byName.getOrDefault("table.field.event.key", "aggregateid"),
            routeColumn(),
            payloadColumn());
    return Stream.of(
            always, timeColumn(), versionColumn(), placed("header", "envelope", "partition"))
        .flatMap(columns -> columns);
  }
}
