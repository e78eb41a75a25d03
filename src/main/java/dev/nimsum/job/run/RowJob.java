package dev.nimsum.job.run;

import dev.nimsum.commit.Target;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.read.Input;
import dev.nimsum.write.RejectCounts;
import dev.nimsum.write.RowCounts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/** A job whose result is rows by variant, which is every job but {@code verify}. */
public interface RowJob extends Job {
  /** Sets the columns, and writes every row or rejects it. */
  void write(Pass pass, Input input) throws IOException;

  /** What the closing note says was done to the rows. */
  default String verb() {
    return "labeled";
  }

  @Override
  default Outcome run(Pass pass) throws IOException {
    Input input = pass.open();
    Summary summary = pass.jobRun().summary();
    if (!input.isEmpty()) {
      write(pass, input);
    }
    pass.endReading();

    RowCounts counts = pass.counts();
    summary.putCounts(counts);
    pass.checkCounts(counts.labeled());
    summary.put("files_skipped", pass.update().filesSkipped());
    OptionalInt retry = pass.update().exitCodeOfRetry();
    if (retry.isPresent()) {
      ExitCode exit = ExitCode.of(retry.getAsInt());
      summary.end(exit, pass.jobRun().seconds());
      return new Outcome(
          exit, "", List.of("an earlier run has added all of the input, so nothing was changed"));
    }
    pass.checkNotEmpty("");
    if (counts.read() == 0) {
      pass.settle();
      return new Outcome(
          pass.commitNothing(),
          "",
          List.of("the input has no rows, so none were added or replaced"));
    }
    for (String column : counts.emptyPartitionColumns()) {
      pass.jobRun()
          .terminal()
          .warn(
              Message.of(
                  "the empty texts of %s will read back as null, since a folder's name cannot tell the two apart",
                  Rejection.quote(column)));
    }
    if (counts.labeled() == 0) {
      throw Refusal.BAD_INPUT.because(
          "every row was rejected (%s), so nothing was written. The first: %s",
          rows(counts.rejects().total()), counts.rejects().first());
    }
    pass.settle();
    return new Outcome(pass.commit(false), winners(counts), notes(pass));
  }

  private static String winners(RowCounts counts) {
    int width = counts.variants().keySet().stream().mapToInt(String::length).reduce(8, Math::max);
    String name = "%-" + width + "s";
    StringBuilder table =
        new StringBuilder((name + " %15s %15s%n").formatted("variant", "first", "second"));
    counts
        .variants()
        .forEach(
            (variant, winners) ->
                table.append(
                    String.format(
                        Locale.ROOT,
                        name + " %,15d %,15d%n",
                        variant,
                        winners.first,
                        winners.second)));
    return table.toString();
  }

  private List<String> notes(Pass pass) {
    Target target = pass.target();
    RejectCounts rejects = pass.counts().rejects();
    String done =
        String.format(
            Locale.ROOT,
            "%s %s in %.1f s%s",
            verb(),
            rows(pass.counts().labeled()),
            pass.jobRun().seconds(),
            target.name().isEmpty() ? "" : ", to " + target.name());
    String rejected =
        "rejected %s%s. The first: %s"
            .formatted(
                rows(rejects.total()),
                pass.rejectsName() == null ? "" : ", listed in " + pass.rejectsName(),
                rejects.first().in(pass.jobRun().terminal().wording()));
    List<String> notes = new ArrayList<>(List.of(done));
    int skipped = pass.update().filesSkipped();
    if (skipped > 0) {
      notes.add(
          "skipped %d %s that an earlier run has added"
              .formatted(skipped, skipped == 1 ? "file" : "files"));
    }
    if (rejects.total() > 0) {
      notes.add(rejected);
    }
    return notes;
  }

  private static String rows(long count) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
  }
}
