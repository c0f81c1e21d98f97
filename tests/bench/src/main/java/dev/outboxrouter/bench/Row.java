package dev.outboxrouter.bench;

/** A line of the table. The note says where Debezium's side has to be set up differently. */
record Row(String name, Workload debezium, Workload ours, String note) {}
