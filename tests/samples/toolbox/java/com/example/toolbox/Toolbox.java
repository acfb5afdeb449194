package com.example.toolbox;

import com.example.site.Site;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Reports what each library finds in the archive that it runs from. */
@SpringBootApplication
@Import(Site.class)
@RestController
public class Toolbox {
  private final List<Reporter> reporters;

  Toolbox(List<Reporter> reporters) {
    this.reporters = reporters;
  }

  public static void main(String[] args) {
    SpringApplication.run(Toolbox.class, args);
  }

  @GetMapping("/facts")
  Map<String, Object> facts() throws Exception {
    Map<String, Object> facts = new TreeMap<>();
    for (Reporter reporter : reporters) {
      reporter.addTo(facts);
    }
    return facts;
  }
}
