package com.example.pages;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.context.WebServerInitializedEvent;
import org.springframework.boot.web.servlet.support.SpringBootServletInitializer;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

/** Runs with {@code java -jar}, and in a servlet container. */
@Controller
@SpringBootApplication
public class Pages extends SpringBootServletInitializer {
  public static void main(String[] args) {
    SpringApplication.run(Pages.class, args);
  }

  @GetMapping("/welcome")
  String welcome(Model model) {
    model.addAttribute("visitor", "Ada & Bob");
    return "/WEB-INF/jsp/welcome.jsp";
  }

  @EventListener
  void announce(WebServerInitializedEvent event) {
    System.out.println("Listening on port " + event.getWebServer().getPort());
  }
}
