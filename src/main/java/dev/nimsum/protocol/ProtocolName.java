package dev.nimsum.protocol;

import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import java.io.Serializable;

/** How the user has chosen a protocol: by a registered name, or by the text of a layout. */
public record ProtocolName(Setting setting, String value) implements Serializable {
  public boolean isRegistered() {
    return setting == Setting.PROTOCOL;
  }

  /** The setting with its value. */
  public Message describe() {
    return Message.of("%s %s", setting, isRegistered() ? value : Rejection.quote(value));
  }
}
