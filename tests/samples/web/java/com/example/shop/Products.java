package com.example.shop;

import java.util.List;
import org.springframework.data.repository.Repository;

public interface Products extends Repository<Product, String> {
  List<Product> findByPriceLessThanOrderByName(int price);
}
