package dev.outboxrouter.drill;

import dev.outboxrouter.testbed.Message;

/** What must be the same in the outbox and in Kafka. */
record Event(String id, String aggregate, String payload) {
  static Event of(Message message) {
    return new Event(message.headers().get("id"), message.key(), message.value());
  }
}
