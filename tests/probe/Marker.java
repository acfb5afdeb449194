package probe;

/** The tests copy this class under other names, each with a text that tells where it lies. */
public class Marker implements Cloneable {
  @Override
  public String toString() {
    return "the mark";
  }
}
