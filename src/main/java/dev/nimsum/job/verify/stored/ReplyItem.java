package dev.nimsum.job.verify.stored;

import dev.nimsum.job.verify.stored.ListText.Item;
import dev.nimsum.job.verify.stored.ListText.Kind;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds a model's own words in an item of a list, where a prompt must never be taken for them. */
final class ReplyItem {
  private static final String ROLE = "[\"']role[\"']\\s*+:\\s*+[\"']assistant[\"']";
  private static final String CONTENT = "[\"']content[\"']\\s*+:(.*)";
  private static final Pattern MESSAGE =
      Pattern.compile(
          "(?s)\\{\\s*+(?:%s\\s*+,\\s*+%s|%s,\\s*+%s\\s*+)}"
              .formatted(ROLE, CONTENT, CONTENT, ROLE));

  private ReplyItem() {}

  /**
   * The text of an item, or of the assistant's chat message that it is, either of which may be
   * alone in a list of its own. Null if it has other texts, since any of them may be the prompt.
   */
  static @Nullable String text(Item item) {
    Item inner = item.kind() == Kind.NESTED ? only(item.text()) : null;
    Item reply = inner == null ? item : inner;
    if (reply.kind() != Kind.NESTED) {
      return reply.kind() == Kind.TEXT ? reply.text() : item.text();
    }
    Matcher message = MESSAGE.matcher(reply.text());
    if (!message.matches()) {
      return StringUtils.containsAny(item.text(), '"', '\'') ? null : item.text();
    }
    Item content = only("[" + Objects.requireNonNullElse(message.group(1), message.group(2)) + "]");
    return content != null && content.kind() == Kind.TEXT ? content.text() : null;
  }

  private static @Nullable Item only(String list) {
    List<Item> items = ListText.parse(list);
    return items != null && items.size() == 1 ? items.get(0) : null;
  }
}
