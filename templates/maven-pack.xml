<execution>
  <id>bootpack</id>
  <phase>package</phase>
  <goals>
    <goal>exec</goal>
  </goals>
  <configuration combine.self="override">
    <executable>${java.home}/bin/java</executable>
    <skip>false</skip>
    <arguments implementation="org.springframework.boot.loader.wrapper.MavenArguments">
      <argument>-XX:TieredStopAtLevel=1</argument>
      <argument>-Dbootpack.binary=${bootpack.binary}</argument>
      <argument>-jar</argument>
      <argument>${bootpack.wrapper}</argument>
      <argument>build</argument>
      <argument>--classes=${project.build.directory}/${project.build.finalName}.${project.packaging}</argument>
      <argument>--output=${project.build.directory}/${project.build.finalName}.${project.packaging}</argument>
      <argument implementation="org.springframework.boot.loader.wrapper.MavenList">
        <project>${project}</project>
        <session>${session}</session>
        <file>${project.build.directory}/bootpack/deps.txt</file>
      </argument>
      <argument>--record=${project.build.directory}/bootpack/arguments.txt</argument>
      <argument>--timestamp=${project.build.outputTimestamp}</argument>
      <argument>--project-group=${project.groupId}</argument>
      <argument>--project-name=${project.artifactId}</argument>
      <argument>--project-version=${project.version}</argument>
    </arguments>
  </configuration>
</execution>
