<?xml version="1.0" encoding="UTF-8"?>
<!-- Keeps a standalone Tomcat from serving the launcher's classes. -->
<web-app>
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>launcher</web-resource-name>
      <url-pattern>/org/springframework/boot/loader/*</url-pattern>
    </web-resource-collection>
    <auth-constraint/>
  </security-constraint>
</web-app>
