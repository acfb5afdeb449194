package org.springframework.boot.loader.wrapper;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;

/** The arguments of {@code exec:exec}, which takes a {@link MavenList} only as text. */
public final class MavenArguments extends AbstractList<Object> {
  private final List<Object> arguments = new ArrayList<>();

  /** Called by Maven. */
  public MavenArguments() {}

  @Override
  public void add(int index, Object argument) {
    arguments.add(index, argument);
  }

  /** Writes the list the first time that its argument is read. */
  @Override
  public Object get(int index) {
    if (arguments.get(index) instanceof MavenList) {
      arguments.set(index, ((MavenList) arguments.get(index)).write());
    }
    return arguments.get(index);
  }

  @Override
  public int size() {
    return arguments.size();
  }
}
