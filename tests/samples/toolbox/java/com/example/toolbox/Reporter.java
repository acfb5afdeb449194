package com.example.toolbox;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

interface Reporter {
  void addTo(Map<String, Object> facts) throws Exception;

  static <T> List<String> sorted(Collection<T> items, Function<T, String> describe) {
    return items.stream().map(describe).sorted().collect(Collectors.toList());
  }
}
