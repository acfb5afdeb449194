<aspectj>
  <weaver>
    <include within="com.example.toolbox.woven.*"/>
  </weaver>
  <aspects>
    <aspect name="com.example.toolbox.woven.Emphasis"/>
    <!-- Those that spring-aspects declares. -->
    <exclude within="org.springframework..*"/>
  </aspects>
</aspectj>
