package dev.nimsum.job.verify;

import dev.nimsum.job.verify.report.Finding;
import dev.nimsum.job.verify.report.SolverResult;
import java.util.List;

/**
 * What an {@link AnswerSource} has to report beside the counts of rows.
 *
 * @param findings the smallest failures
 * @param solvers empty if the answers were stored
 */
public record Checked(List<Finding> findings, List<SolverResult> solvers) {
  public static Checked of(List<Finding> findings) {
    return new Checked(findings, List.of());
  }
}
