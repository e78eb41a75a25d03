package dev.nimsum.job.verify.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.nimsum.error.Setting;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.verify.speed.SolverTimes;
import dev.nimsum.job.verify.stats.Fingerprints;
import dev.nimsum.judge.Solvers;
import dev.nimsum.judge.grade.GivenAnswer;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.WinnerWords;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.LongPredicate;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class ReportTest {
  private static final Rulebook RULES = new Rulebook();
  private static final Grader GRADER = new Grader(RULES, WinnerWords.of(null), Setting::key);

  @Test
  void keepsHostileTextAsText() throws Exception {
    String hostile = "<script>alert(1)</script>\"]]>&\u0000\u001b[2J\u202e\uffff\ud800";
    Scoreboard scores = new Scoreboard(null, 1);
    Case position = Solvers.position("nim", 1);
    scores.add(
        position, GRADER.grade(position, new GivenAnswer(hostile, null, null)), () -> hostile);
    scores.addExtraId(hostile);
    Finding.Evidence evidence = new Finding.Evidence(hostile, hostile, hostile);
    Finding finding = new Finding(hostile, hostile, hostile, hostile, hostile, evidence, evidence);
    Report report =
        new Report(
            hostile,
            scores,
            0,
            false,
            0,
            List.of(),
            "",
            List.of(finding),
            null,
            null,
            1,
            Setting::key);

    String visible = "<script>alert(1)</script>\"]]>&\\x00\\x1b[2J\\u202e\\uffff\\ud800";
    assertThat(HtmlReport.render(report))
        .contains("&lt;script&gt;alert(1)", "\\x1b[2J")
        .doesNotContain("<script", "\u001b", "\u202e");
    assertThat(TextReport.render(report)).contains(visible).doesNotContain("\u001b");
    Element suite = parse(JUnitReport.render(report));
    assertThat(suite.getAttribute("failures")).isEqualTo("2");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent()).contains(visible);
  }

  @Test
  void staysSmallAndShowsTheSmallestOfManyFailures() throws Exception {
    Scoreboard scores = scores(null, 500_000, pile -> pile >= 5);
    Report report =
        new Report(
            "test", scores, 0, false, 0, List.of(), "", List.of(), null, null, 1, Setting::key);
    assertThat(HtmlReport.render(report))
        .hasSizeLessThan(20_000)
        .contains("499,996 of 500,000 answers wrong", "nim [5]", "nim [14]")
        .doesNotContain("nim [15]");
    assertThat(JUnitReport.render(report)).hasSizeLessThan(5_000);
    assertThat(scores.count(true, false)).isEqualTo(499_996);
  }

  @Test
  void neverRoundsAFailureUpToFullMarks() {
    assertThat(scores(null, 100_000, pile -> pile == 7).total().accuracy()).isEqualTo("99.99%");
  }

  @Test
  void countsChangesExactlyWhileFailuresAreFew() throws IOException {
    Baseline baseline = stored(scores(null, 100, pile -> pile <= 10 || pile > 97));
    BaselineChanges changes =
        BaselineChanges.between(
            baseline, scores(baseline, 90, pile -> pile > 6 && pile < 13), null);
    assertThat(changes.sentence())
        .endsWith("baseline: 2 newly broken, 6 fixed, 4 still failing, 3 not checked this time.");
    assertThat(changes.brokenExamples())
        .extracting(Example::position)
        .containsExactly("nim [11]", "nim [12]");
    assertThat(changes.fixedExamples()).hasSize(6);
  }

  @Test
  void estimatesChangesFromASampleOfManyFailures() throws IOException {
    Baseline baseline = stored(scores(null, 600_000, pile -> pile <= 400_000));
    BaselineChanges changes =
        BaselineChanges.between(baseline, scores(baseline, 600_000, pile -> pile > 100_000), null);
    assertThat(baseline.fingerprints()).hasSize(Fingerprints.MOST);
    assertThat(changes.exact()).isFalse();
    assertThat(changes.fixed()).isCloseTo(100_000, withinPercentage(3));
    assertThat(changes.newlyBroken()).isCloseTo(200_000, withinPercentage(3));
    assertThat(changes.notChecked()).isZero();
  }

  /** The fingerprint is that of nim [1, 2], as format 1 stores it. */
  @Test
  void readsTheFirstFormatAndRefusesOthers() throws IOException {
    String first =
        "{\"format_version\":1,\"ceiling\":9223372036854775807,\"fingerprints\":"
            + "[367890015167078840]}";
    assertThat(read(first).indexOf(Fingerprints.of(Solvers.position("nim", 1, 2)))).isZero();
    assertThatThrownBy(() -> read("{\"format_version\":2}")).hasMessageContaining("a newer one");
    assertThatThrownBy(() -> read("{\"format_v")).hasMessageContaining("is damaged");
  }

  /** Single piles from 1 up, dealt to two tasks, and answered wrongly where the test says. */
  private static Scoreboard scores(Baseline baseline, long rows, LongPredicate isWrong) {
    List<Scoreboard> tasks = List.of(new Scoreboard(baseline, 2), new Scoreboard(baseline, 2));
    for (long pile = rows; pile > 0; pile--) {
      Case position = Solvers.position("nim", pile);
      GivenAnswer answer = new GivenAnswer(isWrong.test(pile) ? "No" : "Yes", null, null);
      tasks.get((int) (pile % 2)).add(position, GRADER.grade(position, answer), () -> "here");
    }
    Scoreboard all = new Scoreboard(null, 1);
    tasks.forEach(all::addAll);
    return all;
  }

  private static Baseline stored(Scoreboard scores) throws IOException {
    return read(Baseline.write(scores, SolverTimes.NONE, null));
  }

  private static Baseline read(String json) throws IOException {
    return Baseline.read("earlier", new ByteArrayInputStream(json.getBytes(UTF_8)));
  }

  private static Element parse(String xml) throws Exception {
    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)))
        .getDocumentElement();
  }
}
