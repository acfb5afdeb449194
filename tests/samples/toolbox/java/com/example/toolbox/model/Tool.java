package com.example.toolbox.model;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Tool {
  @Id public String name;
}
