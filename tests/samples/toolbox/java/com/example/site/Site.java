package com.example.site;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationContext;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Runs on whichever web server is among its libraries. */
@SpringBootApplication
@RestController
public class Site {
  private final ApplicationContext context;

  Site(ApplicationContext context) {
    this.context = context;
  }

  public static void main(String[] args) {
    SpringApplication.run(Site.class, args);
  }

  @EventListener(ApplicationReadyEvent.class)
  void announce() {
    System.out.println(
        "Listening on port " + context.getEnvironment().getProperty("local.server.port"));
  }

  @GetMapping("/server")
  String server() throws ReflectiveOperationException {
    // The types involved lie in another package in each Boot generation.
    return context.getClass().getMethod("getWebServer").invoke(context).getClass().getSimpleName();
  }
}
