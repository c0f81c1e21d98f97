package dev.outboxrouter.contract.support;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded choices, the same on every JDK. */
public final class Dice {
  /** The seed of all generated tests: {@code -Dseed=N}. */
  public static final long SEED = Long.getLong("seed", 1);

  private final Random random;

  public Dice(long seed) {
    // Random's first draws barely differ between neighbouring seeds, so spread them first.
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  public boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** A number from {@code min} to {@code max}, both included. */
  public int between(int min, int max) {
    return min + random.nextInt(max - min + 1);
  }

  public long anyLong() {
    return random.nextLong();
  }

  public byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  public <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public String pick(String... choices) {
    return pick(List.of(choices));
  }

  /** From {@code min} to {@code max} pieces, one after the other. */
  public String repeat(int min, int max, Supplier<String> piece) {
    return Stream.generate(piece).limit(between(min, max)).collect(Collectors.joining());
  }
}
