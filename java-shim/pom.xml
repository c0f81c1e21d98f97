<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.outboxrouter</groupId>
    <artifactId>outbox-router-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>outbox-router</artifactId>
  <name>Outbox Router</name>
  <description>The Kafka Connect transform. It carries Connect objects to the Rust core and back.</description>

  <properties>
    <maven.compiler.release>11</maven.compiler.release>
    <nullaway.severity>ERROR</nullaway.severity>
    <!-- The native libraries, which make builds and names. -->
    <bundle.directory>${project.basedir}/../target/natives/host</bundle.directory>
  </properties>

  <!-- The worker provides all of these. The oldest versions keep newer API out of the shim. -->
  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>connect-api</artifactId>
      <version>3.9.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>1.7.36</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-api</artifactId>
      <version>1.23.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>outbox-router</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
      <resource>
        <directory>../rust/core</directory>
        <targetPath>dev/outboxrouter</targetPath>
        <includes>
          <include>*options.tsv</include>
        </includes>
      </resource>
      <resource>
        <directory>${bundle.directory}</directory>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <addMavenDescriptor>false</addMavenDescriptor>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
