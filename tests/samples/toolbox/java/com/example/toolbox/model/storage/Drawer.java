package com.example.toolbox.model.storage;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Drawer {
  @Id public long position;
}
