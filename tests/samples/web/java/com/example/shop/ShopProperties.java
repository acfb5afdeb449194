package com.example.shop;

import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * Settings of the shop.
 *
 * @param name the name that greets visitors
 * @param exitWhenReady whether to stop as soon as the application has started
 */
@ConfigurationProperties("shop")
public record ShopProperties(String name, boolean exitWhenReady) {}
