package com.example.toolbox;

import static com.example.toolbox.Reporter.sorted;

import io.github.classgraph.ClassGraph;
import io.github.classgraph.ClassInfo;
import io.github.classgraph.ScanResult;
import java.util.Map;
import org.springframework.stereotype.Component;

@Component
class Scans implements Reporter {
  @Override
  public void addTo(Map<String, Object> facts) {
    ClassGraph graph =
        new ClassGraph()
            .enableAllInfo()
            .acceptPackages("com.example", "org.sqlite.javax")
            .acceptPaths("META-INF/resources/webjars/jquery");
    try (ScanResult scan = graph.scan()) {
      facts.put(
          "classgraph.reporters",
          sorted(scan.getClassesImplementing(Reporter.class), ClassInfo::getSimpleName));
      facts.put(
          "classgraph.resources",
          sorted(scan.getAllResources(), found -> found.getURI().toString()));
      facts.put(
          "classgraph.loaded",
          scan.getClassInfo("org.sqlite.javax.SQLitePooledConnection").loadClass().getClassLoader()
              == getClass().getClassLoader());
    }
  }
}
