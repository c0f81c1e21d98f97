package dev.outboxrouter.drill;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What was committed, against what arrived. An altered event counts as lost and as a phantom. */
record Reconciliation(
    long committed,
    long lost,
    long phantom,
    long duplicated,
    long outOfOrder,
    long appliedOnce,
    long badRows,
    long deadLettered) {

  /**
   * @param committed the good events, in commit order
   * @param appliedIds the consumer's effects, in its order
   */
  static Reconciliation of(
      List<Event> committed,
      List<String> badRowIds,
      List<Event> delivered,
      List<String> deadLetterIds,
      List<String> appliedIds) {
    Map<String, Long> applications =
        appliedIds.stream().collect(groupingBy(identity(), counting()));
    return new Reconciliation(
        committed.size(),
        missing(committed, delivered),
        missing(delivered, committed) + missing(deadLetterIds, badRowIds),
        delivered.size() - delivered.stream().distinct().count(),
        outOfOrder(committed, appliedIds),
        committed.stream().filter(event -> applications.getOrDefault(event.id(), 0L) == 1).count(),
        badRowIds.size(),
        badRowIds.size() - missing(badRowIds, deadLetterIds));
  }

  private static <T> long missing(Collection<T> wanted, Collection<T> present) {
    Set<T> missing = new HashSet<>(wanted);
    present.forEach(missing::remove);
    return missing.size();
  }

  /** Counts the events that were applied after a later one of their aggregate. */
  private static long outOfOrder(List<Event> committed, List<String> appliedIds) {
    var positions = new HashMap<String, Integer>();
    for (int position = 0; position < committed.size(); position++) {
      positions.put(committed.get(position).id(), position);
    }
    var latest = new HashMap<String, Integer>();
    long late = 0;
    for (String id : appliedIds) {
      Integer position = positions.get(id);
      if (position != null
          && latest.merge(committed.get(position).aggregate(), position, Math::max) > position) {
        late++;
      }
    }
    return late;
  }

  /** Whether duplicates are allowed depends on the mode, so they do not count here. */
  boolean passed() {
    return lost == 0
        && phantom == 0
        && outOfOrder == 0
        && appliedOnce == committed
        && deadLettered == badRows;
  }

  String report() {
    return """
        committed      %7d
        lost           %7d
        phantom        %7d
        duplicated     %7d  in Kafka, before deduplication
        out of order   %7d  within an aggregate, after deduplication
        applied once   %7d
        dead-lettered  %7d  of %d bad rows"""
        .formatted(
            committed, lost, phantom, duplicated, outOfOrder, appliedOnce, deadLettered, badRows);
  }
}
