# Prometheus alert rules. docs/runbook.md gives the remedy for each.
#
# increase() misses what a counter counted before its first scrape, as when a task meets a bad row
# right after it starts. The `unless ... offset` clauses catch that.
groups:
  - name: outbox-router
    rules:
      # A task that is gone was deleted, unless its whole cluster is down or has lost Kafka: any
      # other worker would have taken it over. So give each Connect cluster a `job` of its own.
      - alert: OutboxTaskNotRunning
        expr: |
          group by (job, connector) (
            kafka_connect_connector_status{status!="running"}
            or (
              kafka_connect_task_status
              unless on (job, connector, task) kafka_connect_task_status{status="running"}
            )
            or (
              last_over_time(kafka_connect_task_status[6h])
              unless on (job) (0 <= kafka_connect_since_group_heartbeat_seconds < 60)
            )
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The connector {{ $labels.connector }} or its task is not running.

      # While Debezium waits to reconnect, its task is `running` and its own metrics are gone. The
      # task's `server` is known from its heartbeats, past heartbeats, or else by having its name.
      - alert: OutboxDatabaseDisconnected
        expr: |
          group by (job, server) (
            debezium_connected
            or (
              (
                debezium_heartbeats_total
                or on (job, connector) last_over_time(debezium_heartbeats_total[6h])
                or on (job, connector)
                  label_replace(last_over_time(debezium_connected[6h]), "connector", "$1", "server", "(.*)")
              )
              and on (job, connector) kafka_connect_task_status{status="running"}
            )
          )
          unless on (job, server) debezium_connected == 1
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: The connector of {{ $labels.server }} is not reading the database's log.

      # The limit is the bound of a bucket, where the quantile is exact.
      - alert: OutboxLagHigh
        expr: |
          histogram_quantile(
            0.99, sum by (job, connector, le) (rate(outbox_router_lag_milliseconds_buckets[5m]))
          ) > 16384
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of the events of {{ $labels.connector }} are routed over 16 s after their commit.

      # An event can wait in three ways:
      # 1. In the producer: Connect has finished fewer records than it had taken 10 minutes ago.
      # 2. In Debezium's queue, which has not shrunk since then. A task that cannot reach Kafka
      #    may stop taking records.
      # 3. In a backlog: even the newest change in that queue was committed so long ago.
      - alert: OutboxOldestPendingEvent
        expr: |
          group by (job, connector) (
            kafka_connect_source_record_poll_total - kafka_connect_source_records_active
              < kafka_connect_source_record_poll_total offset 10m
            and resets(kafka_connect_source_record_poll_total[15m]) == 0
          )
          or
          group by (job, server) (
            debezium_queue_remaining_capacity offset 10m < debezium_queue_total_capacity
            and resets((debezium_queue_total_capacity - debezium_queue_remaining_capacity)[10m:15s]) == 0
          )
          or
          group by (job, server) (
            debezium_since_last_event_seconds + debezium_behind_source_seconds > 600
            and debezium_queue_remaining_capacity < debezium_queue_total_capacity
          )
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: An event of {{ or $labels.connector $labels.server }} has waited over 10 minutes for Kafka.

      - alert: OutboxDeadLetters
        expr: |
          group by (job, connector, reason) (
            increase(outbox_router_dead_letters_total[15m]) > 0
            or (outbox_router_dead_letters_total > 0 unless outbox_router_dead_letters_total offset 15m)
          )
        labels: {severity: warning}
        annotations:
          summary: Rows of {{ $labels.connector }} went to the dead-letter topic ({{ $labels.reason }}).

      # Requests fail and none succeeds. It fires before the default timeout stops the task.
      - alert: OutboxRegistryUnreachable
        expr: |
          group by (job, connector) (
            increase(outbox_router_registry_failures_total[3m]) > 0
            and changes((outbox_router_registry_calls_total - outbox_router_registry_failures_total)[3m:15s]) == 0
          )
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The schema registry of {{ $labels.connector }} gives no usable answer.

      - alert: OutboxRecordsSkipped
        expr: |
          group by (job, connector) (
            increase(kafka_connect_records_skipped_total[15m]) > 0
            or (kafka_connect_records_skipped_total > 0 unless kafka_connect_records_skipped_total offset 15m)
          )
        labels: {severity: critical}
        annotations:
          summary: Connect discarded records of {{ $labels.connector }}.

      - alert: OutboxPublishFailures
        expr: |
          group by (job, connector) (
            increase(kafka_producer_record_error_total[15m]) > 0
            or (kafka_producer_record_error_total > 0 unless kafka_producer_record_error_total offset 15m)
          )
        labels: {severity: critical}
        annotations:
          summary: Records of {{ $labels.connector }} could not be written to Kafka.

      # From postgres_exporter. Set the limit well below the free space of the WAL's volume.
      - alert: OutboxSlotRetainsWal
        expr: max by (instance, slot_name) (pg_replication_slots_pg_wal_lsn_diff) > 5 * 1024 ^ 3
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Slot {{ $labels.slot_name }} retains {{ $value | humanize1024 }}B of WAL.
