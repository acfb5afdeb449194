<execution>
  <id>bootpack-list</id>
  <phase>prepare-package</phase>
  <goals>
    <goal>list</goal>
  </goals>
  <configuration combine.self="override">
    <outputFile>${project.build.directory}/bootpack/deps.txt</outputFile>
    <outputAbsoluteArtifactFilename>true</outputAbsoluteArtifactFilename>
    <outputEncoding>UTF-8</outputEncoding>
    <skip>false</skip>
  </configuration>
</execution>
