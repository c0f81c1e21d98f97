package dev.outboxrouter.contract.shaping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code route.partition.by} against the partitioner of Kafka's producer. */
class PartitionPropertyTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 6, 7, 64, 1000, Integer.MAX_VALUE})
  void picksThePartitionThatKafkaGivesSuchAKey(int count) {
    Dice dice = new Dice(Dice.SEED + count);
    try (var router =
        Routers.ours("route.partition.by=${column:tenant}", "route.partition.count=" + count)) {
      for (int i = 0; i < 3000; i++) {
        String tenant = dice.repeat(0, 24, () -> character(dice));
        assertThat(router.apply(Row.order().with("tenant", tenant).insert()).kafkaPartition())
            .as("the partition of '%s'", tenant)
            .isEqualTo(BuiltInPartitioner.partitionForKey(tenant.getBytes(UTF_8), count));
      }
    }
  }

  /** Of every length in UTF-8. */
  private static String character(Dice dice) {
    int highest = dice.chance(0.8) ? 0x7f : dice.chance(0.7) ? 0xffff : Character.MAX_CODE_POINT;
    int code = dice.between(0, highest);
    return Character.getType(code) == Character.SURROGATE ? "?" : Character.toString(code);
  }
}
