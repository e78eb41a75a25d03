package dev.nimsum.commit;

/** What to do about a result that exists already. */
public enum WriteMode {
  ERROR,
  OVERWRITE
}
