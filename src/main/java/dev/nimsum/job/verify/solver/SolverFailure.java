package dev.nimsum.job.verify.solver;

import dev.nimsum.judge.Entrant;
import dev.nimsum.judge.shrink.Counterexample;
import java.io.Serializable;

/** An input on which a solver fails. */
record SolverFailure(Entrant entrant, Counterexample input) implements Serializable {}
