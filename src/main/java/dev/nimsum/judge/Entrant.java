package dev.nimsum.judge;

import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.process.Program;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the solvers of a job.
 *
 * @param name as files may keep it
 * @param expected null if anything may happen to it
 */
public record Entrant(String name, Program program, @Nullable Ruling expected)
    implements Serializable {
  /** Solvers that are all to be right. Those whose stored commands are alike get numbers. */
  public static List<Entrant> of(List<Program> programs) {
    List<String> names = programs.stream().map(program -> program.stored().text()).toList();
    List<Entrant> entrants = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      String number =
          Collections.frequency(names, name) == 1
              ? ""
              : " #" + Collections.frequency(names.subList(0, i + 1), name);
      entrants.add(new Entrant((name + number).strip(), programs.get(i), Ruling.ACCEPTED));
    }
    return entrants;
  }

  /** Whether it may fail in this way, so that nobody needs to know just where. */
  public boolean mayGet(Verdict failure) {
    return expected == null || !Ruling.of(failure).outweighs(expected);
  }
}
