package com.example.toolbox;

import java.util.Locale;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.config.plugins.Plugin;
import org.apache.logging.log4j.core.lookup.AbstractLookup;
import org.apache.logging.log4j.core.lookup.StrLookup;

/** Log4j finds this only if it reads the application's plugin list as well as its own. */
@Plugin(name = "shout", category = StrLookup.CATEGORY)
public class ShoutLookup extends AbstractLookup {
  @Override
  public String lookup(LogEvent event, String key) {
    return key.toUpperCase(Locale.ROOT);
  }
}
