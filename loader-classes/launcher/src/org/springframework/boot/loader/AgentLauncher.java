package org.springframework.boot.loader;

import java.lang.instrument.Instrumentation;

/** The entry point of an agent, beside the other entry points' names up to Spring Boot 3.1. */
public class AgentLauncher {
  public static void premain(String options, Instrumentation instrumentation) throws Throwable {
    org.springframework.boot.loader.launch.AgentLauncher.premain(options, instrumentation);
  }

  public static void agentmain(String options, Instrumentation instrumentation) throws Throwable {
    org.springframework.boot.loader.launch.AgentLauncher.agentmain(options, instrumentation);
  }
}
