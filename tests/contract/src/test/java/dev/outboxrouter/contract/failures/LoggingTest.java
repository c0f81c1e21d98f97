package dev.outboxrouter.contract.failures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Level;
import dev.outboxrouter.contract.support.BadRow;
import dev.outboxrouter.contract.support.Logs;
import dev.outboxrouter.contract.support.Routers;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The log tells which event was affected, seldom, and never what it held. */
class LoggingTest {
  private final Logs logs = new Logs();

  @AfterEach
  void noKeyOrPayloadWasLogged() {
    logs.close();
    assertThat(logs.all()).isNotEmpty().noneMatch(line -> line.contains(BadRow.SECRET));
  }

  @Test
  void eachEventGetsADebugLine() {
    try (var router = Routers.ours()) {
      router.apply(BadRow.secretRow().insert());
      router.apply(BadRow.secretRow().with("id", "e2").with("aggregatetype", "User").insert());
    }

    assertThat(logs.at(Level.DEBUG))
        .filteredOn(line -> line.contains("outbox.event."))
        .satisfiesExactly(
            line -> assertThat(line).contains("e1", "outbox.event.Order"),
            line -> assertThat(line).contains("e2", "outbox.event.User"));
  }

  /** Under {@code errors.tolerance=all} this line is all that remains of the event. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ILLEGAL_TOPIC")
  void everyFailureIsLoggedFirst(BadRow row) {
    SourceRecord record = row.record();
    try (var router = Routers.ours(row.options())) {
      for (int failures = 1; failures <= 3; failures++) {
        Throwable failure = catchThrowable(() -> router.apply(record));

        assertThat(failure)
            .isInstanceOf(DataException.class)
            .hasMessageNotContaining(BadRow.SECRET);
        assertThat(logs.at(Level.ERROR))
            .hasSize(failures)
            .last()
            .asString()
            .contains(failure.getMessage());
      }
    }
  }

  @Test
  void failuresAreNotRateLimited() {
    try (var router = Routers.ours("route.by.field=absent")) {
      for (int i = 0; i < 200; i++) {
        assertThatThrownBy(() -> router.apply(BadRow.secretRow().insert()))
            .isInstanceOf(DataException.class);
      }
    }

    assertThat(logs.at(Level.ERROR))
        .hasSize(200)
        .allMatch(line -> line.contains("lsn=42") || line.contains("e1"));
  }

  @ParameterizedTest
  @CsvSource({
    "WARN,  c, payload,       not json hunter2, table.expand.json.payload=true",
    "WARN,  c, aggregatetype, Sales Order,      route.by.field=aggregatetype",
    "WARN,  c, aggregatetype, Sales Order,      route.dead.letter.topic=dead",
    "WARN,  u, type,          OrderPaid,        table.op.invalid.behavior=warn",
    "ERROR, u, type,          OrderPaid,        table.op.invalid.behavior=error"
  })
  void warningsNameTheEventAndAreRateLimited(
      String level, String operation, String column, String value, String option) {
    SourceRecord record = BadRow.secretRow().with(column, value).change(operation);
    try (var router = Routers.ours(option)) {
      for (int i = 0; i < 1000; i++) {
        router.apply(record);
      }
    }

    assertThat(logs.at(Level.toLevel(level)))
        .hasSizeBetween(1, 20)
        .allMatch(line -> line.contains("e1"));
  }

  @Test
  void whatIsExpectedGetsNoWarning() {
    try (var router =
        Routers.ours("table.expand.json.payload=true", "table.op.invalid.behavior=ignore")) {
      Stream.of("c", "r", "u", "d", "t").map(BadRow.secretRow()::change).forEach(router::apply);
      router.apply(BadRow.secretRow().with("payload", null).insert());
    }

    assertThat(logs.at(Level.WARN)).isEmpty();
    assertThat(logs.at(Level.ERROR)).isEmpty();
  }
}
