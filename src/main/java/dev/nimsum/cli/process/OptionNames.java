package dev.nimsum.cli.process;

import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;

/** Spells a setting as its option. */
public enum OptionNames implements Wording {
  INSTANCE;

  @Override
  public String of(Setting setting) {
    return "--" + setting.key();
  }
}
