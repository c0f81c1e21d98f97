package dev.outboxrouter.contract.support;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Marks a comparison that holds against the router of Debezium 3.7, and not that of 3.6. */
@Retention(RetentionPolicy.RUNTIME)
@Tag("debezium-3.7")
@EnabledIfSystemProperty(
    named = "debezium.version",
    matches = "3\\.7\\..*",
    disabledReason = "The router follows Debezium 3.7 where 3.6 behaves otherwise")
public @interface AgainstDebezium37 {}
