package dev.outboxrouter.contract.differential;

import static dev.outboxrouter.contract.support.Description.ANY_STRUCT_OPTIONALITY;
import static dev.outboxrouter.contract.support.Description.EXACT;
import static dev.outboxrouter.contract.support.Description.MERGED_FIELDS_SORTED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.Routers;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;

/** Runs generated records through both routers, and counts how they compare. */
final class Comparison {
  private static final int RECORDS_PER_SCENARIO = 25;

  /** A difference that docs/migrating.md does not list. */
  static final class UnlistedDifference extends AssertionError {
    private static final long serialVersionUID = 1;

    UnlistedDifference(String message, Throwable cause) {
      // Surefire cuts a message off at a lone surrogate.
      super(new String(message.getBytes(UTF_8), UTF_8), cause);
    }
  }

  /** Records that gave equal messages, with equal options and input, and no allowance made. */
  int equalMessages;

  int bothDropped;
  int bothFailed;
  int excused;

  /** For each difference, the excused records to which it applied. */
  final Map<Difference, Integer> counts = new EnumMap<>(Difference.class);

  private final UnaryOperator<UnaryOperator<SourceRecord>> wrapOurs;

  /** With {@code wrapOurs} standing between our router and the comparison. */
  Comparison(UnaryOperator<UnaryOperator<SourceRecord>> wrapOurs) {
    this.wrapOurs = wrapOurs;
  }

  void run(long seed, int records) {
    Dice seeds = new Dice(seed);
    for (int done = 0; done < records; done += RECORDS_PER_SCENARIO) {
      var scenario = new Scenario(new Dice(seeds.anyLong()));
      Map<Map<String, String>, Transformation<SourceRecord>> debezium = new HashMap<>();
      try (var ours = Routers.ours(scenario.options)) {
        for (int i = 0; i < Math.min(RECORDS_PER_SCENARIO, records - done); i++) {
          compare(new Options(scenario.options), scenario.nextChange(), ours, debezium);
        }
      }
    }
  }

  private void compare(
      Options options,
      Change change,
      Transformation<SourceRecord> router,
      Map<Map<String, String>, Transformation<SourceRecord>> debezium) {
    Outcome ours = Outcome.of(wrapOurs.apply(router::apply), change);
    Outcome theirs =
        Outcome.of(debezium.computeIfAbsent(options.byName(), Routers::debezium)::apply, change);
    var allowance = new Allowance(options, change);
    Set<Difference> applied = EnumSet.copyOf(allowance.differences);
    Change restated = change.withColumns(allowance.columns);

    Outcome expected = allowance.dictated;
    if (expected == null) {
      expected =
          applied.isEmpty()
              ? theirs
              : Outcome.of(
                      debezium.computeIfAbsent(allowance.options, Routers::debezium)::apply,
                      restated)
                  .withHeader("outbox.event.time", allowance.timeAhead);
    }
    String mismatch = mismatch(ours, expected, allowance, options);
    if (mismatch != null && allowance.dictated == null && options.hasEnvelope()) {
      // A router that has seen no other record cannot have a stale schema.
      applied.add(Difference.STALE_SCHEMA);
      expected =
          Outcome.of(Routers.debezium(allowance.options)::apply, restated)
              .withHeader("outbox.event.time", allowance.timeAhead);
      mismatch = mismatch(ours, expected, allowance, options);
    }
    if (mismatch != null) {
      throw new UnlistedDifference(
          "%s%n%noptions %s%ninput %s%nallowed %s"
              .formatted(mismatch, options.byName(), change.toRecord().value(), applied),
          ours.failure() == null ? expected.failure() : ours.failure());
    }
    count(ours, theirs, applied);
  }

  /** How our outcome departs from the expected one, or null if it does not. */
  private static String mismatch(
      Outcome ours, Outcome expected, Allowance allowance, Options options) {
    if (ours.failure() != null && !(ours.failure() instanceof DataException)) {
      return "The failure is no DataException";
    }
    if (allowance.expanded == null) {
      return mismatch(ours.describe(EXACT), expected.describe(EXACT));
    }
    if (allowance.debeziumExpands) {
      var order =
          allowance.differences.contains(Difference.FIELD_ORDER) ? MERGED_FIELDS_SORTED : EXACT;
      String mismatch = mismatch(ours.describe(order), expected.describe(order));
      if (mismatch != null) {
        return mismatch;
      }
    }
    Outcome modelled = expected.withPayload(allowance.expanded, options.hasEnvelope());
    // Where Debezium has no right schema for merged elements, it sets no rule for their
    // optionality.
    boolean unruled =
        !Collections.disjoint(
            allowance.differences, List.of(Difference.WIDENED_NUMBERS, Difference.DEEP_MERGE));
    var detail = unruled ? ANY_STRUCT_OPTIONALITY : EXACT;
    return mismatch(ours.describe(detail), modelled.describe(detail));
  }

  private static String mismatch(String ours, String expected) {
    return ours.equals(expected) ? null : "Expected\n" + expected + "\n\nbut got\n" + ours;
  }

  private void count(Outcome ours, Outcome theirs, Set<Difference> applied) {
    boolean differs =
        !applied.isEmpty()
            && (applied.contains(Difference.FATAL_UPDATE)
                || !ours.describe(EXACT).equals(theirs.describe(EXACT)));
    if (differs) {
      excused++;
      applied.forEach(difference -> counts.merge(difference, 1, Integer::sum));
    } else if (ours.message() != null) {
      equalMessages++;
    } else if (ours.failure() == null) {
      bothDropped++;
    } else {
      bothFailed++;
    }
  }

  String report() {
    StringBuilder report =
        new StringBuilder(
            "%d equal messages, %d dropped by both, %d failed by both, %d with listed differences:%n"
                .formatted(equalMessages, bothDropped, bothFailed, excused));
    counts.forEach(
        (difference, count) -> report.append("%8d %s%n".formatted(count, difference.row)));
    return report.toString();
  }
}
