package com.example.shop;

import java.util.List;
import java.util.ServiceLoader;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;

@Controller
class ShopController {
  private final ShopProperties shop;
  private final Products products;

  ShopController(ShopProperties shop, Products products) {
    this.shop = shop;
    this.products = products;
  }

  @GetMapping("/hello")
  @ResponseBody
  String hello() {
    return "Hello from " + shop.name();
  }

  @GetMapping("/welcome")
  String welcome(@RequestParam String visitor, Model model) {
    model.addAttribute("visitor", visitor);
    return "welcome";
  }

  @GetMapping("/products")
  @ResponseBody
  List<String> cheaperThan(@RequestParam int below) {
    return products.findByPriceLessThanOrderByName(below).stream().map(Product::getName).toList();
  }

  @GetMapping("/currency")
  @ResponseBody
  String currency() {
    return ServiceLoader.load(Currency.class).findFirst().orElseThrow().code();
  }
}
