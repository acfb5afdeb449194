package com.example.shop;

/** A service that is found through {@code META-INF/services}. */
public interface Currency {
  String code();

  final class Euro implements Currency {
    @Override
    public String code() {
      return "EUR";
    }
  }
}
