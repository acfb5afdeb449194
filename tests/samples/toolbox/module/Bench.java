package com.example.toolbox.model.shared;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** Lies in a library, in a package that the application scans. */
@Entity
public class Bench {
  @Id public long length;
}
