package dev.nimsum.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitSharesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "train=0.8,test=0.2",
        "train=0.7,val=0.1,test=0.2",
        "Train=0.7,Valid=0.1,Test=0.2",
        "training=0.7,validation=0.1,testing=0.2",
        "train=0.7,dev=0.1,test=0.2",
        "train=0.7,eval=0.1,test=0.2",
        "train=0.6,val=0.1,eval=0.1,holdout=0.2",
        "A=0.1,a=0.2,b=0.3,训练=0.4"
      })
  void everyOrderOfNamesGivesTheSharesOfTheUsualOne(String usual) {
    List<String> parts = new ArrayList<>(List.of(usual.split(",", -1)));
    Random random = new Random(1);
    for (int round = 0; round < 50; round++) {
      Collections.shuffle(parts, random);
      SplitShares splits = SplitShares.parse(String.join(",", parts));
      long fingerprint = random.nextLong();
      assertThat(splits.of(fingerprint)).isEqualTo(inWrittenOrder(usual, fingerprint));
      assertThat(splits).isEqualTo(SplitShares.parse(usual));
    }
  }

  /** How stored data sets were split. */
  private static String inWrittenOrder(String text, long fingerprint) {
    double end = 0;
    for (String part : text.split(",", -1)) {
      String[] halves = part.split("=", -1);
      end += Double.parseDouble(halves[1]);
      if ((fingerprint >>> 11) * 0x1p-53 < end) {
        return halves[0];
      }
    }
    throw new AssertionError(text);
  }
}
