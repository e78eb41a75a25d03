package dev.nimsum.cli;

import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;

/** Spells a setting as its option. */
enum OptionNames implements Wording {
  INSTANCE;

  @Override
  public String of(Setting setting) {
    return "--" + setting.key();
  }
}
