package dev.nimsum.job.run;

import java.util.List;

/**
 * How a job ended, once its result is committed.
 *
 * @param report the result in a few lines for a person
 * @param notes one line each about the run, such as where the rejects are
 */
public record Outcome(ExitCode exit, String report, List<String> notes) {}
