<configuration>
  <!-- Many tests provoke errors on purpose. Those that assert on the log capture it with Logs. -->
  <root level="OFF"/>
</configuration>
