package com.example.modules;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Application {
  public static void main(String[] args) {
    SpringApplication.run(Application.class, args).close();
    System.out.println(
        Greeting.text() + " " + Application.class.getPackage().getImplementationVersion());
  }
}
