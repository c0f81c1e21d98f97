<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.outboxrouter</groupId>
    <artifactId>outbox-router-on-servers</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>outbox-router-bench-pipeline</artifactId>
  <description>How fast one worker drains a full outbox into Kafka.</description>

  <properties>
    <!-- It has no tests, so -Dtest need match none here. -->
    <skipTests>true</skipTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.outboxrouter</groupId>
      <artifactId>outbox-router-testbed</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
