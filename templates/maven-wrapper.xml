<dependency>
  <groupId>bootpack</groupId>
  <artifactId>bootpack-wrapper</artifactId>
  <version>1</version>
  <scope>system</scope>
  <systemPath>${bootpack.wrapper}</systemPath>
</dependency>
