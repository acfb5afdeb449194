<layers xmlns="http://www.springframework.org/schema/boot/layers">
  <application>
    <into layer="loader">
      <include>org/springframework/boot/loader/**</include>
    </into>
    <into layer="static">
      <include>BOOT-INF/classes/static/**</include>
      <exclude>**/*.t?t</exclude>
    </into>
    <into layer="application"/>
  </application>
  <dependencies>
    <into layer="unused">
      <include>com.acme:*</include>
      <excludeModuleDependencies/>
    </into>
    <into layer="modules">
      <includeModuleDependencies/>
    </into>
    <into layer="chosen">
      <include>org.*:*:*</include>
      <include>*:*:*.Final</include>
      <exclude>org.slf4j:*</exclude>
    </into>
    <into layer="dependencies"/>
  </dependencies>
  <layerOrder>
    <layer>dependencies</layer>
    <layer>chosen</layer>
    <layer>unused</layer>
    <layer>loader</layer>
    <layer>modules</layer>
    <layer>static</layer>
    <layer>application</layer>
  </layerOrder>
</layers>
