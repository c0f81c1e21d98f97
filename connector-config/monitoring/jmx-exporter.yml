# Rules for the Prometheus JMX exporter, running as a Java agent in the Connect worker.
#
# Topics and event types are free text and stand inside the string that a pattern is matched
# against. So every pattern is anchored at the MBean's domain, and no such text enters a name.
lowercaseOutputName: true
includeObjectNames:
  - dev.outboxrouter:type=OutboxRouter,*
  - kafka.connect:type=connect-coordinator-metrics,*
  - kafka.connect:type=connector-metrics,*
  - kafka.connect:type=connector-task-metrics,*
  - kafka.connect:type=source-task-metrics,*
  - kafka.connect:type=task-error-metrics,*
  - kafka.producer:type=producer-metrics,*
  - kafka.producer:type=producer-topic-metrics,topic=__debezium-heartbeat*,*
  - debezium.*:type=connector-metrics,context=streaming,*

rules:
  # The router. Its `instance` becomes `router`, because Prometheus has an `instance` of its own.
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+), topic=(?s:(.*?), eventType=(.*))><Events>count: \d+$'
    name: outbox_router_events_total
    help: Events routed.
    type: COUNTER
    labels: {connector: $1, task: $2, router: $3, topic: $4, event_type: $5}
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+), reason=(\w+)><Dropped>count:'
    name: outbox_router_dropped_total
    help: Records dropped by design.
    type: COUNTER
    labels: &reason {connector: $1, task: $2, router: $3, reason: $4}
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+), reason=(\w+)><BadRows>count:'
    name: outbox_router_bad_rows_total
    help: Rows that could not become an event.
    type: COUNTER
    labels: *reason
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+), reason=(\w+)><DeadLetters>count:'
    name: outbox_router_dead_letters_total
    help: Bad rows routed to the dead-letter topic.
    type: COUNTER
    labels: *reason
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+)><>PayloadsNotJson:'
    name: outbox_router_payloads_not_json_total
    help: Payloads published unexpanded because they are not JSON.
    type: COUNTER
    labels: &router {connector: $1, task: $2, router: $3}
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+)><>PayloadsSchemaless:'
    name: outbox_router_payloads_schemaless_total
    help: Payloads expanded without a schema.
    type: COUNTER
    labels: *router
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+)><>PayloadsWithNumbersAsText:'
    name: outbox_router_payloads_with_numbers_as_text_total
    help: Payloads in which expansion made a number a string.
    type: COUNTER
    labels: *router
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+)><>TimesAhead:'
    name: outbox_router_times_ahead_total
    help: Events whose time was too far ahead to be their timestamp.
    type: COUNTER
    labels: *router
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+)><>LastEventTimeMs:'
    name: outbox_router_last_event_timestamp_seconds
    help: When the last event was routed, or 0.
    type: GAUGE
    valueFactor: 0.001
    labels: *router
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+), contract=(?s:(.*))><Violations>count: \d+$'
    name: outbox_router_violations_total
    help: Payloads that broke their contract.
    type: COUNTER
    labels: {connector: $1, task: $2, router: $3, contract: $4}
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+)><>Registry(Calls|Failures):'
    name: outbox_router_registry_$4_total
    help: Requests to the schema registry, and those that gave no usable answer.
    type: COUNTER
    labels: *router

  # The exporter has no histogram type and removes the suffix `_bucket`, hence untyped `_buckets`.
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+), le=([^>]+)><LagMsBuckets>count:'
    name: outbox_router_lag_milliseconds_buckets
    help: Events by time from commit to routing.
    type: UNTYPED
    labels: &bucket {connector: $1, task: $2, router: $3, le: $4}
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+)><>LagMs(Sum|Count):'
    name: outbox_router_lag_milliseconds_$4
    help: Time from commit to routing.
    type: UNTYPED
    labels: *router
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+), le=([^>]+)><PayloadSizeBuckets>count:'
    name: outbox_router_payload_size_buckets
    help: Payloads by size, in characters or bytes.
    type: UNTYPED
    labels: *bucket
  - pattern: '^dev\.outboxrouter<type=OutboxRouter, connector="?(.+?)"?, task=(\w+), instance=(\d+)><>PayloadSize(Sum|Count):'
    name: outbox_router_payload_size_$4
    help: Payload size, in characters or bytes.
    type: UNTYPED
    labels: *router

  # Kafka Connect and the producers of its source tasks.
  - pattern: '^kafka\.connect<type=connect-coordinator-metrics, .*><>last-heartbeat-seconds-ago:'
    name: kafka_connect_since_group_heartbeat_seconds
    help: Time since the worker last reported to its group in Kafka; negative before the first time.
    type: GAUGE
  - pattern: '^kafka\.connect<type=connector-metrics, connector="?(.+?)"?><>status: (\w+)'
    name: kafka_connect_connector_status
    help: The state of a connector, in the label.
    type: GAUGE
    value: 1
    labels: {connector: $1, status: $2}
  - pattern: '^kafka\.connect<type=connector-task-metrics, connector="?(.+?)"?, task=(\d+)><>status: (\w+)'
    name: kafka_connect_task_status
    help: The state of a task, in the label.
    type: GAUGE
    value: 1
    labels: {connector: $1, task: $2, status: $3}
  - pattern: '^kafka\.connect<type=source-task-metrics, connector="?(.+?)"?, task=(\d+)><>source-record-(poll|write)-total:'
    name: kafka_connect_source_record_$3_total
    help: Records taken from the connector (poll) or written to Kafka (write).
    type: COUNTER
    labels: &task {connector: $1, task: $2}
  - pattern: '^kafka\.connect<type=source-task-metrics, connector="?(.+?)"?, task=(\d+)><>source-record-active-count:'
    name: kafka_connect_source_records_active
    help: Records taken from the connector and not yet written to Kafka.
    type: GAUGE
    labels: *task
  - pattern: '^kafka\.connect<type=task-error-metrics, connector="?(.+?)"?, task=(\d+)><>total-records-skipped:'
    name: kafka_connect_records_skipped_total
    help: Records discarded under errors.tolerance=all.
    type: COUNTER
    labels: *task
  - pattern: '^kafka\.producer<type=producer-metrics, client-id="?connector-producer-(.+)-(\d+)"?><>record-(error|retry)-total:'
    name: kafka_producer_record_$3_total
    help: Sends that failed for good (error) or were tried again (retry).
    type: COUNTER
    labels: *task

  # Debezium, which names a connector by its `topic.prefix`. Only its heartbeats show both names.
  - pattern: '^kafka\.producer<type=producer-topic-metrics, client-id="?connector-producer-(.+)-(\d+)"?, topic=__debezium-heartbeat\.([^,>]+)><>record-send-total:'
    name: debezium_heartbeats_total
    help: Heartbeats sent to Kafka.
    type: COUNTER
    labels: {connector: $1, task: $2, server: $3}
  - pattern: '^debezium\.\w+<.*?, server=([^,>]+).*?><>Connected:'
    name: debezium_connected
    help: Whether the connector is reading the database's log.
    type: GAUGE
    labels: &server {server: $1}
  - pattern: '^debezium\.\w+<.*?, server=([^,>]+).*?><>MilliSecondsBehindSource:'
    name: debezium_behind_source_seconds
    help: The age of the last change when it was read; negative before the first.
    type: GAUGE
    valueFactor: 0.001
    labels: *server
  - pattern: '^debezium\.\w+<.*?, server=([^,>]+).*?><>MilliSecondsSinceLastEvent:'
    name: debezium_since_last_event_seconds
    help: Time since the last change was read; negative before the first.
    type: GAUGE
    valueFactor: 0.001
    labels: *server
  - pattern: '^debezium\.\w+<.*?, server=([^,>]+).*?><>Queue(Total|Remaining)Capacity:'
    name: debezium_queue_$2_capacity
    help: Places in the queue between the connector and Connect.
    type: GAUGE
    labels: *server
