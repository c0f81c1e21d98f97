# promtool test rules alerts.test.yml
# A check without `exp_alerts` expects silence.
rule_files: [alerts.yml]

tests:
  - name: a failed task alerts, and one that moved to another worker or was deleted does not
    interval: 1m
    input_series:
      - {series: 'kafka_connect_since_group_heartbeat_seconds{instance="a"}', values: 1x9 stale}
      - {series: 'kafka_connect_since_group_heartbeat_seconds{instance="b"}', values: 1x30}
      - series: kafka_connect_task_status{instance="b", connector="failed", task="0", status="failed"}
        values: 1x30
      - series: kafka_connect_task_status{instance="a", connector="deleted", task="0", status="running"}
        values: 1x5 stale
      - series: kafka_connect_task_status{instance="a", connector="moved", task="0", status="running"}
        values: 1x9 stale
      - series: kafka_connect_task_status{instance="b", connector="moved", task="0", status="running"}
        values: _x15 1x15
    alert_rule_test:
      - {alertname: OutboxTaskNotRunning, eval_time: 4m}
      - alertname: OutboxTaskNotRunning
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: critical, connector: failed}
            exp_annotations: {summary: The connector failed or its task is not running.}

  - name: a task that vanished with its whole cluster alerts, whatever other clusters do
    interval: 1m
    input_series:
      - {series: 'kafka_connect_since_group_heartbeat_seconds{job="down"}', values: 1x9 stale}
      - {series: 'kafka_connect_since_group_heartbeat_seconds{job="other"}', values: 1x30}
      - series: kafka_connect_task_status{job="down", connector="orders", task="0", status="running"}
        values: 1x9 stale
    alert_rule_test:
      - {alertname: OutboxTaskNotRunning, eval_time: 14m}
      - alertname: OutboxTaskNotRunning
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: critical, job: down, connector: orders}
            exp_annotations: {summary: The connector orders or its task is not running.}

  - name: a lasting loss of the database alerts, and a short one or a deletion does not
    interval: 1m
    input_series:
      - {series: 'debezium_connected{server="lost"}', values: 1 1 stale}
      - {series: 'debezium_heartbeats_total{connector="restarted since", server="lost"}', values: 1 2 stale}
      - {series: 'kafka_connect_task_status{connector="restarted since", status="running"}', values: 1x20}
      - {series: 'debezium_connected{server="no-heartbeats"}', values: 1 1 stale}
      - {series: 'kafka_connect_task_status{connector="no-heartbeats", status="running"}', values: 1x20}
      - {series: 'debezium_connected{server="back"}', values: 1x7 stale _x3 1x8}
      - {series: 'kafka_connect_task_status{connector="back", status="running"}', values: 1x20}
      - {series: 'debezium_connected{server="deleted"}', values: 1 1 stale}
      - {series: 'kafka_connect_task_status{connector="deleted", status="running"}', values: 1 1 stale}
    alert_rule_test:
      - {alertname: OutboxDatabaseDisconnected, eval_time: 11m}
      - alertname: OutboxDatabaseDisconnected
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: critical, server: lost}
            exp_annotations: {summary: The connector of lost is not reading the database's log.}
          - exp_labels: {severity: critical, server: no-heartbeats}
            exp_annotations: {summary: The connector of no-heartbeats is not reading the database's log.}

  - name: lag alerts when 2% of events are late, and not for 0.5% or no events
    interval: 1m
    input_series:
      - {series: 'outbox_router_lag_milliseconds_buckets{connector="slow", le="16384"}', values: 0+980x30}
      - {series: 'outbox_router_lag_milliseconds_buckets{connector="slow", le="32768"}', values: 0+1000x30}
      - {series: 'outbox_router_lag_milliseconds_buckets{connector="slow", le="+Inf"}', values: 0+1000x30}
      - {series: 'outbox_router_lag_milliseconds_buckets{connector="fast", le="16384"}', values: 0+995x30}
      - {series: 'outbox_router_lag_milliseconds_buckets{connector="fast", le="32768"}', values: 0+1000x30}
      - {series: 'outbox_router_lag_milliseconds_buckets{connector="fast", le="+Inf"}', values: 0+1000x30}
      - {series: 'outbox_router_lag_milliseconds_buckets{connector="idle", le="16384"}', values: 0+0x30}
      - {series: 'outbox_router_lag_milliseconds_buckets{connector="idle", le="+Inf"}', values: 50x30}
    alert_rule_test:
      - {alertname: OutboxLagHigh, eval_time: 9m}
      - alertname: OutboxLagHigh
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, connector: slow}
            exp_annotations: {summary: Over 1% of the events of slow are routed over 16 s after their commit.}

  - name: a record stuck in the producer alerts, and a busy, idle or restarted task does not
    interval: 1m
    input_series:
      - {series: 'kafka_connect_source_record_poll_total{connector="stuck"}', values: 100+1x30}
      - {series: 'kafka_connect_source_records_active{connector="stuck"}', values: 0+1x30}
      - {series: 'kafka_connect_source_record_poll_total{connector="busy"}', values: 1000+1000x30}
      - {series: 'kafka_connect_source_records_active{connector="busy"}', values: 500x30}
      - {series: 'kafka_connect_source_record_poll_total{connector="idle"}', values: 100x30}
      - {series: 'kafka_connect_source_records_active{connector="idle"}', values: 0+0x30}
      - {series: 'kafka_connect_source_record_poll_total{connector="restarted"}', values: 900x9 0+1x20}
      - {series: 'kafka_connect_source_records_active{connector="restarted"}', values: 0+0x30}
    alert_rule_test:
      - {alertname: OutboxOldestPendingEvent, eval_time: 12m}
      - alertname: OutboxOldestPendingEvent
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, connector: stuck}
            exp_annotations: {summary: An event of stuck has waited over 10 minutes for Kafka.}

  - name: a queue that nobody takes from alerts, and one that is in use does not
    interval: 1m
    input_series:
      - {series: 'debezium_queue_total_capacity{server="stuck"}', values: 100x20}
      - {series: 'debezium_queue_remaining_capacity{server="stuck"}', values: 100-1x20}
      - {series: 'debezium_queue_total_capacity{server="busy"}', values: 100x20}
      - {series: 'debezium_queue_remaining_capacity{server="busy"}', values: 90-1x6 90-1x6 90-1x6}
      - {series: 'debezium_queue_total_capacity{server="empty"}', values: 100x20}
      - {series: 'debezium_queue_remaining_capacity{server="empty"}', values: 100x20}
    alert_rule_test:
      - {alertname: OutboxOldestPendingEvent, eval_time: 12m}
      - alertname: OutboxOldestPendingEvent
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, server: stuck}
            exp_annotations: {summary: An event of stuck has waited over 10 minutes for Kafka.}

  - name: an old backlog alerts, and an old last event with nothing waiting does not
    interval: 1m
    input_series:
      - {series: 'debezium_since_last_event_seconds{server="behind"}', values: 1x5}
      - {series: 'debezium_behind_source_seconds{server="behind"}', values: 900x5}
      - {series: 'debezium_queue_total_capacity{server="behind"}', values: 8192x5}
      - {series: 'debezium_queue_remaining_capacity{server="behind"}', values: 0+0x5}
      - {series: 'debezium_since_last_event_seconds{server="quiet"}', values: 3600+60x5}
      - {series: 'debezium_behind_source_seconds{server="quiet"}', values: 1x5}
      - {series: 'debezium_queue_total_capacity{server="quiet"}', values: 8192x5}
      - {series: 'debezium_queue_remaining_capacity{server="quiet"}', values: 8192x5}
    alert_rule_test:
      - alertname: OutboxOldestPendingEvent
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, server: behind}
            exp_annotations: {summary: An event of behind has waited over 10 minutes for Kafka.}

  - name: one dead letter alerts for 15 minutes, also one from before the first scrape
    interval: 1m
    input_series:
      - {series: 'outbox_router_dead_letters_total{connector="orders", reason="not_json"}', values: 0+0x19 1x30}
      - {series: 'outbox_router_dead_letters_total{connector="orders", reason="null_route"}', values: 0+0x50}
      - {series: 'outbox_router_dead_letters_total{connector="new", reason="null_route"}', values: _x20 1x30}
    alert_rule_test:
      - {alertname: OutboxDeadLetters, eval_time: 19m}
      - alertname: OutboxDeadLetters
        eval_time: 21m
        exp_alerts:
          - exp_labels: {severity: warning, connector: orders, reason: not_json}
            exp_annotations: {summary: Rows of orders went to the dead-letter topic (not_json).}
          - exp_labels: {severity: warning, connector: new, reason: null_route}
            exp_annotations: {summary: Rows of new went to the dead-letter topic (null_route).}
      - {alertname: OutboxDeadLetters, eval_time: 40m}

  - name: one skipped record alerts, also one from before the first scrape
    interval: 1m
    input_series:
      - {series: 'kafka_connect_records_skipped_total{connector="orders"}', values: 3x19 4x5}
      - {series: 'kafka_connect_records_skipped_total{connector="new"}', values: _x20 1x5}
    alert_rule_test:
      - {alertname: OutboxRecordsSkipped, eval_time: 19m}
      - alertname: OutboxRecordsSkipped
        eval_time: 21m
        exp_alerts:
          - exp_labels: {severity: critical, connector: orders}
            exp_annotations: {summary: Connect discarded records of orders.}
          - exp_labels: {severity: critical, connector: new}
            exp_annotations: {summary: Connect discarded records of new.}

  - name: one failed send alerts, also one from before the first scrape
    interval: 1m
    input_series:
      - {series: 'kafka_producer_record_error_total{connector="orders"}', values: 0+0x19 1x5}
      - {series: 'kafka_producer_record_error_total{connector="new"}', values: _x20 2x5}
    alert_rule_test:
      - {alertname: OutboxPublishFailures, eval_time: 19m}
      - alertname: OutboxPublishFailures
        eval_time: 21m
        exp_alerts:
          - exp_labels: {severity: critical, connector: orders}
            exp_annotations: {summary: Records of orders could not be written to Kafka.}
          - exp_labels: {severity: critical, connector: new}
            exp_annotations: {summary: Records of new could not be written to Kafka.}

  - name: a slot alerts above 5 GiB of WAL
    interval: 1m
    input_series:
      - {series: 'pg_replication_slots_pg_wal_lsn_diff{instance="db", slot_name="stuck"}', values: 6442450944x15}
      - {series: 'pg_replication_slots_pg_wal_lsn_diff{instance="db", slot_name="busy"}', values: 4294967296x15}
    alert_rule_test:
      - {alertname: OutboxSlotRetainsWal, eval_time: 9m}
      - alertname: OutboxSlotRetainsWal
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, instance: db, slot_name: stuck}
            exp_annotations: {summary: Slot stuck retains 6GiB of WAL.}

  - name: a registry that only fails alerts, and one that fails now and then does not
    interval: 15s
    input_series:
      - {series: 'outbox_router_registry_calls_total{connector="down"}', values: 3x19 4+2x20}
      - {series: 'outbox_router_registry_failures_total{connector="down"}', values: 0x19 1+2x20}
      - {series: 'outbox_router_registry_calls_total{connector="once"}', values: 3x19 4 5x19}
      - {series: 'outbox_router_registry_failures_total{connector="once"}', values: 0x19 1x20}
    alert_rule_test:
      - {alertname: OutboxRegistryUnreachable, eval_time: 5m30s}
      - alertname: OutboxRegistryUnreachable
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: critical, connector: down}
            exp_annotations: {summary: The schema registry of down gives no usable answer.}
