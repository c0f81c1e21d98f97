package dev.outboxrouter.contract.support;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** A JSON number as it was written. */
public record JsonNumber(String text) {
  public BigDecimal value() {
    return new BigDecimal(text);
  }

  public double nearestDouble() {
    return Double.parseDouble(text);
  }

  public boolean isInteger() {
    return text.chars().allMatch(c -> c == '-' || Character.isDigit(c));
  }

  /** Whether it is written as an integer, and one that fits so many bits with its sign. */
  public boolean fitsBits(int bits) {
    return isInteger() && value().toBigInteger().bitLength() < bits;
  }

  /** Whether a 64-bit integer, or for other spellings a double, carries it. */
  public boolean isExact() {
    if (isInteger()) {
      return fitsBits(64);
    }
    double nearest = nearestDouble();
    if (Double.isInfinite(nearest)) {
      return false;
    }
    BigDecimal written = value().stripTrailingZeros();
    // Before Java 19, Double.toString does not always give the shortest form.
    BigDecimal shortest = new BigDecimal(NumberOutput.toString(nearest, true));
    BigDecimal rounded =
        new BigDecimal(nearest).round(new MathContext(written.precision(), RoundingMode.HALF_EVEN));
    return shortest.compareTo(written) == 0 || rounded.compareTo(written) == 0;
  }
}
