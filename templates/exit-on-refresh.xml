<?xml version="1.0" encoding="UTF-8"?>
<!-- Halts the JVM once all singletons exist, as spring.context.exit does from Boot 3.2 on. -->
<!DOCTYPE beans PUBLIC "-//SPRING//DTD BEAN 2.0//EN" "https://www.springframework.org/dtd/spring-beans-2.0.dtd">
<beans default-lazy-init="false">
  <bean id="bootpackExit" class="java.beans.EventHandler" factory-method="create" lazy-init="false">
    <constructor-arg value="org.springframework.beans.factory.SmartInitializingSingleton"/>
    <constructor-arg>
      <bean class="org.springframework.util.MethodInvoker" init-method="prepare">
        <property name="targetObject"><bean class="java.lang.Runtime" factory-method="getRuntime"/></property>
        <property name="targetMethod" value="halt"/>
        <property name="arguments"><list><value type="int">0</value></list></property>
      </bean>
    </constructor-arg>
    <constructor-arg value="invoke"/>
  </bean>
</beans>
