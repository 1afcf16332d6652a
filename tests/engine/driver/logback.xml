<configuration>
  <appender name="PROBLEMS" class="liege.engine.Problems"/>
  <root level="warn">
    <appender-ref ref="PROBLEMS"/>
  </root>
</configuration>
