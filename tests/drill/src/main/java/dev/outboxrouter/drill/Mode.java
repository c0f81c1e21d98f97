package dev.outboxrouter.drill;

/** How the worker delivers. */
enum Mode {
  AT_LEAST_ONCE,
  EXACTLY_ONCE
}
