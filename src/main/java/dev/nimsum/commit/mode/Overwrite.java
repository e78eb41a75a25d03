package dev.nimsum.commit.mode;

import dev.nimsum.commit.history.Scope;

/** Replaces the whole result. */
record Overwrite() implements WriteMode {
  @Override
  public boolean adds() {
    return false;
  }

  @Override
  public Scope replaces(Change change) {
    return change.written() == 0 ? Scope.NOTHING : Scope.EVERYTHING;
  }

  @Override
  public String toString() {
    return "overwrite";
  }
}
