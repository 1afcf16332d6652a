<configuration>
  <appender name="PROBLEMS" class="liege.engine.Problems"/>
  <!-- It only runs the stand-in for the module manager, and on a busy machine it complains of the wait. -->
  <logger name="VASSAL.tools.io.ProcessCallable" level="off"/>
  <root level="warn">
    <appender-ref ref="PROBLEMS"/>
  </root>
</configuration>
