package com.example.hello;

import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class HelloApplication implements CommandLineRunner {
  public static void main(String[] args) {
    SpringApplication.run(HelloApplication.class, args);
  }

  @Override
  public void run(String... args) {
    System.out.println("Hello from Spring Boot " + SpringBootVersion.getVersion() + "!");
  }
}
