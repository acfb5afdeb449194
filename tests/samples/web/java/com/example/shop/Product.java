package com.example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.validation.constraints.Positive;

@Entity
public class Product {
  @Id private String name;
  @Positive private int price;

  public String getName() {
    return name;
  }

  public int getPrice() {
    return price;
  }
}
