<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="http://xmlns.jcp.org/xml/ns/persistence" version="2.2">
  <!-- Lists no class, so that Hibernate has to read the archive itself. -->
  <persistence-unit name="scanned">
    <exclude-unlisted-classes>false</exclude-unlisted-classes>
    <properties>
      <property name="jakarta.persistence.jdbc.url" value="jdbc:h2:mem:scanned"/>
    </properties>
  </persistence-unit>
</persistence>
