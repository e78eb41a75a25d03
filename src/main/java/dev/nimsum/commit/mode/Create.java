package dev.nimsum.commit.mode;

import dev.nimsum.commit.history.Scope;

/** Writes a result where there is none. */
record Create() implements WriteMode {
  @Override
  public boolean acceptsEarlier() {
    return false;
  }

  @Override
  public boolean adds() {
    return false;
  }

  @Override
  public boolean removes() {
    return false;
  }

  @Override
  public Scope replaces(Change change) {
    return Scope.NOTHING;
  }

  @Override
  public String toString() {
    return "error";
  }
}
