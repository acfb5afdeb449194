package com.example.toolbox;

import com.example.toolbox.woven.Greeter;
import java.util.Map;
import org.apache.logging.log4j.LogManager;
import org.springframework.boot.devtools.restart.Restarter;
import org.springframework.boot.system.ApplicationHome;
import org.springframework.stereotype.Component;

@Component
class Surroundings implements Reporter {
  private final String startingThread = Thread.currentThread().getName();

  @Override
  public void addTo(Map<String, Object> facts) {
    facts.put("home", String.valueOf(new ApplicationHome(Toolbox.class).getSource()));
    facts.put("home.ofStartClass", String.valueOf(new ApplicationHome().getSource()));

    facts.put("devtools.thread", startingThread);
    facts.put("devtools.watches", Restarter.getInstance().getInitialUrls() != null);

    facts.put("aspectj", new Greeter().greet());
    facts.put("agent.application", System.getProperty("seen.com/example/toolbox/Toolbox"));
    facts.put("agent.library", System.getProperty("seen.org/flywaydb/core/Flyway"));

    // Finds its caller through a class that is a multi-release one from Java 9.
    LogManager.getLogger().warn("reported");
  }
}
